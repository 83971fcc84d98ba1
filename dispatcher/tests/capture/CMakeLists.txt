foreach(subject lines play promises snapshot stretch)
  touchstone_test(capture_${subject}_test SOURCES ${subject}_test.c ../probe.c LINK touchstone m)
endforeach()

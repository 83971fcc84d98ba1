foreach(subject life spaces velocity)
  touchstone_test(gestures_${subject}_test SOURCES ${subject}_test.c LINK touchstone m)
endforeach()

foreach(subject stage order layers memory)
  touchstone_test(routing_${subject}_test SOURCES ${subject}_test.c fixture.c LINK touchstone)
endforeach()

find_package(benchmark REQUIRED)

touchstone_library(bench_suite
  SOURCES suite/baselines.c suite/figures.c suite/life.c suite/plan.c
          builds/builds.c remote/ask.c remote/serve.c
          counted/count.c counted/output.c counted/profile.c
          paired/matches.c paired/rounds.c paired/turns.c
          timed/json.c timed/measure.c timed/shim.cpp timed/table.c
          goals/goals.c goals/list.c goals/output.c
          queues/floor.c queues/ours.c queues/peers.c queues/tally.c
          peers/peers.c
          scene/checks.c scene/inputs.c scene/layouts.c scene/scene.c scene/screens.c
          scene/sprites.c scene/tree.c scene/tree_search.c scene/widget.c
          workloads/captured.c workloads/catalogue.c workloads/changes.c workloads/crossing.c
          workloads/events.c workloads/frames.c workloads/fresh.c workloads/gestures.c
          workloads/partner.c workloads/pipeline.c
          workloads/picks.c workloads/pointers.c workloads/script.c workloads/stopwatch.c
  LINK harness_cli harness_histogram harness_paired harness_scenario benchmark::benchmark
       Threads::Threads m)
target_include_directories(bench_suite PUBLIC .)
set_target_properties(bench_suite PROPERTIES CXX_STANDARD 17)
# Otherwise an unrelated change can move the floor's loop across a cache line, and the unit with it.
target_compile_options(bench_suite PRIVATE -falign-functions=64 -falign-loops=32)

# The queue's peers are headers alone. They come all or none, so that "the best peer" has one meaning.
set(peer_headers boost/lockfree/spsc_queue.hpp ck_ring.h atomic_queue/atomic_queue.h)
set(peer_packages libboost-dev libck-dev libatomic-queue-dev)
foreach(header package IN ZIP_LISTS peer_headers peer_packages)
  find_path(include_${package} ${header} NO_CACHE)
  if(include_${package})
    target_include_directories(bench_suite SYSTEM PRIVATE ${include_${package}})
  else()
    list(APPEND missing_peers ${package})
  endif()
endforeach()
if(missing_peers)
  list(JOIN missing_peers " " missing_peers)
  set_source_files_properties(queues/peers.c PROPERTIES
                              COMPILE_DEFINITIONS "MISSING_PEERS=\"${missing_peers}\"")
  touchstone_skip(bench_queue_peers "${missing_peers}")
else()
  target_sources(bench_suite PRIVATE queues/ck_ring.c queues/cxx_peers.cpp)
endif()

find_path(include_rtree boost/geometry/index/rtree.hpp NO_CACHE)
if(include_rtree)
  target_sources(bench_suite PRIVATE peers/rtree.cpp)
  target_include_directories(bench_suite SYSTEM PRIVATE ${include_rtree})
  set_property(SOURCE peers/peers.c APPEND PROPERTY COMPILE_DEFINITIONS HAS_RTREE)
else()
  touchstone_skip(bench_rtree_peer libboost-dev)
endif()

# Version 3 has another interface, and lacks this header.
find_path(include_box2d box2d/b2_dynamic_tree.h NO_CACHE)
find_library(library_box2d box2d NO_CACHE)
if(include_box2d AND library_box2d)
  target_sources(bench_suite PRIVATE peers/box2d.cpp)
  target_include_directories(bench_suite SYSTEM PRIVATE ${include_box2d})
  target_link_libraries(bench_suite PUBLIC ${library_box2d})
  set_property(SOURCE peers/peers.c APPEND PROPERTY COMPILE_DEFINITIONS HAS_BOX2D)
else()
  touchstone_skip(bench_box2d_peer libbox2d-dev)
endif()

find_path(include_valgrind valgrind/callgrind.h NO_CACHE)
if(include_valgrind)
  target_include_directories(bench_suite SYSTEM PRIVATE ${include_valgrind})
  set_source_files_properties(workloads/stopwatch.c PROPERTIES COMPILE_DEFINITIONS HAS_VALGRIND)
else()
  touchstone_skip(bench_count_test valgrind)
endif()

touchstone_command(bench_command SOURCES command/request.c command/command.c
                   LINK bench_suite reports)
add_subdirectory(builds)

touchstone_test(bench_goals_test SOURCES tests/goals_test.c LINK bench_suite)
touchstone_test(bench_matches_test SOURCES tests/matches_test.c LINK bench_suite)
touchstone_test(bench_workloads_test SOURCES tests/workloads_test.c LINK bench_suite)
touchstone_test(bench_threads_test SOURCES tests/threads_test.c LINK bench_suite LABELS threaded)
if(TOUCHSTONE_TESTS)
  add_library(deaf_engine MODULE tests/deaf_engine.c)
  touchstone_harness_settings(deaf_engine)
  target_include_directories(deaf_engine PRIVATE
                             $<TARGET_PROPERTY:harness_engine,INTERFACE_INCLUDE_DIRECTORIES>)
  add_test(NAME bench_command_test
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/command_test.sh
                   $<TARGET_FILE:touchstone_tool> $<TARGET_FILE:example_engine>
                   $<TARGET_FILE:deaf_engine>)
  set_tests_properties(bench_command_test PROPERTIES TIMEOUT 300)
  set(gates against)
  if(include_valgrind AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
    list(APPEND gates count)
  endif()
  foreach(gate IN LISTS gates)
    add_test(NAME bench_${gate}_test
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/${gate}_test.sh $<TARGET_FILE:touchstone_tool>
                     $<TARGET_FILE_DIR:slowed_plain> $<TARGET_FILE:unruly_plugin>
                     $<TARGET_FILE:example_engine>)
    set_tests_properties(bench_${gate}_test PROPERTIES TIMEOUT 300)
  endforeach()
endif()

wgsld_test(protocol
  SOURCES decode_test.cpp dispatcher_test.cpp event_loop_test.cpp framing_test.cpp
          line_index_test.cpp message_test.cpp stepped_loop_test.cpp uri_test.cpp
  DEPENDS event_loop)

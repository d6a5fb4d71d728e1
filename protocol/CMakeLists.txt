wgsld_library(protocol
  SOURCES cancellation.cpp decode.cpp decode_session.cpp dispatcher.cpp encode.cpp
          encode_session.cpp framing.cpp json.cpp line_index.cpp long_string.cpp message.cpp
          message_reader.cpp stepped_loop.cpp uri.cpp)
target_link_libraries(wgsld_protocol PUBLIC nlohmann_json::nlohmann_json)

if(NOT EMSCRIPTEN)
  wgsld_library(event_loop SOURCES event_loop.cpp DEPENDS protocol)
  target_link_libraries(wgsld_event_loop PRIVATE Boost::headers Threads::Threads)
endif()

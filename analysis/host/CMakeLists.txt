include(grammars.cmake)

wgsld_test(format SOURCES formatter_test.cpp property_test.cpp DEPENDS format marked_text)

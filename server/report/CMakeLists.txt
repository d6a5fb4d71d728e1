wgsld_library(report QUICK_TO_BUILD
  SOURCES github_report.cpp json_report.cpp sarif_report.cpp terminal_text.cpp text_report.cpp
  DEPENDS workspace)

find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(evofilter_ui STATIC ${sources} ${PROJECT_SOURCE_DIR}/resources/evofilter.qrc)
enable_moc(evofilter_ui)
set_target_properties(evofilter_ui PROPERTIES AUTORCC ON)
target_link_libraries(evofilter_ui
  PUBLIC evofilter_core Qt6::Widgets
  PRIVATE Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)

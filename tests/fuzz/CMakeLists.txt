find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCV REQUIRED COMPONENTS core)
find_package(TBB REQUIRED)

# Only the parsers are compiled. What else their files refer to, such as drawing an example or
# writing an image, is never called here, and stays unresolved. A jump to address 0 means that this
# list lacks a source.
file(GLOB parsers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/filter/*.cpp
     ${PROJECT_SOURCE_DIR}/core/import/*.cpp)
set(others
    base/text channels/recipe channels/shared_recipe image/label
    examples/examples formats/npy formats/raw_samples program/formula program/program
    project/project_file project/run_json
    settings/constraint_checks settings/setting_table settings/typed_settings)
list(TRANSFORM others REPLACE ".+" "${PROJECT_SOURCE_DIR}/core/\\0.cpp")

add_executable(fuzz-parsers parsers.cpp ${parsers} ${others})
target_include_directories(fuzz-parsers PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(fuzz-parsers PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(fuzz-parsers PRIVATE -fsanitize=fuzzer)
target_link_options(fuzz-parsers PRIVATE
  -fsanitize=fuzzer -no-pie LINKER:--unresolved-symbols=ignore-in-object-files)
target_link_libraries(fuzz-parsers PRIVATE opencv_core fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)

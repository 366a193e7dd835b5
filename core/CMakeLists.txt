find_package(OpenCV 4.6 REQUIRED COMPONENTS core imgproc imgcodecs)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(GDAL CONFIG REQUIRED)
find_package(hwy REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3.1.3 REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_library(EXIV2_LIBRARY exiv2 REQUIRED) # its CMake target changed names in 0.28
find_path(CFITSIO_INCLUDE_DIR fitsio.h PATH_SUFFIXES cfitsio REQUIRED)
find_library(CFITSIO_LIBRARY cfitsio REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(evofilter_core STATIC ${sources})
target_include_directories(evofilter_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(evofilter_core SYSTEM PRIVATE ${CFITSIO_INCLUDE_DIR})
target_compile_definitions(evofilter_core PUBLIC EVOFILTER_VERSION="${PROJECT_VERSION}")
target_link_libraries(evofilter_core
  PUBLIC opencv_core opencv_imgproc opencv_imgcodecs Eigen3::Eigen fmt::fmt
         nlohmann_json::nlohmann_json TBB::tbb
  PRIVATE GDAL::GDAL hwy::hwy JPEG::JPEG OpenEXR::OpenEXR PNG::PNG ${CFITSIO_LIBRARY}
          ${EXIV2_LIBRARY} ZLIB::ZLIB)

// Finds a GPU and what it can do.
#include "cuda/device.h"

#include "core/base/error.h"
#include "cuda/kernels/built_units.h"
#include "cuda/runtime.h"

namespace evofilter {
namespace {

int countDevices() {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0)
        throw Error("No NVIDIA driver is installed.");
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorInsufficientDriver)
        throw Error("The NVIDIA driver supports CUDA {}.{}, but this build needs CUDA {}. Update "
                    "the driver, or build again with a toolkit that it supports (12 or later).",
                    driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    if (status == cudaErrorNoDevice)
        throw Error("The NVIDIA driver finds no GPU.");
    cuda::check(status);
    return count;
}

cudaDeviceProp propertiesOf(int index) {
    cudaDeviceProp properties{};
    cuda::check(cudaGetDeviceProperties(&properties, index));
    return properties;
}

} // namespace

std::vector<std::string> cudaDeviceNames() {
    std::vector<std::string> names(countDevices());
    for (int index = 0; index < std::ssize(names); ++index)
        names[index] = static_cast<const char*>(propertiesOf(index).name);
    return names;
}

cuda::Device cuda::openDevice(int index) {
    if (const int count = countDevices(); index >= count)
        throw Error("There is no GPU {}: this machine has {}, numbered from 0.", index, count);
    check(cudaSetDevice(index));
    const cudaDeviceProp properties = propertiesOf(index);
    Device device{.index = index,
                  .name = static_cast<const char*>(properties.name),
                  .multiprocessors = properties.multiProcessorCount,
                  .sharedMemory = static_cast<int>(properties.sharedMemPerBlockOptin)};
    const cudaError_t status = readBuiltUnits(device.units);
    if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorInvalidSymbol)
        throw Error("This build has no code for the {} (compute capability {}.{}). {}", device.name,
                    properties.major, properties.minor,
                    10 * properties.major + properties.minor < 75
                        ? "The GPU engine needs 7.5 or later."
                        : "Build it again on this machine.");
    check(status);
    return device;
}

} // namespace evofilter

// Checked calls into the CUDA runtime, and owners for what it allocates.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

namespace evofilter::cuda {

/// Throws an Error that says what failed and what the user can do.
void check(cudaError_t status);

class Stream {
public:
    explicit Stream(bool overlapsKernels);
    [[nodiscard]] cudaStream_t get() const { return stream_.get(); }
    /// Whether a kernel may begin early; see Begins.
    [[nodiscard]] bool overlapsKernels() const { return overlapsKernels_; }
    void wait() const { check(cudaStreamSynchronize(get())); }

private:
    struct Destroy {
        void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
    };
    std::unique_ptr<CUstream_st, Destroy> stream_;
    bool overlapsKernels_;
};

enum class Memory : bool {
    Device,
    /// Pinned host memory that kernels read and write in place. For a few kilobytes that is
    /// quicker than a copy.
    Mapped,
};

template <typename T, Memory Where = Memory::Device>
class Buffer {
public:
    Buffer() = default;

    Buffer(std::span<const T> values, const Stream& stream) { assign(values, stream); }

    /// Uploads `values`, which may be changed or freed as soon as this returns.
    void assign(std::span<const T> values, const Stream& stream) {
        reserve(values.size());
        check(cudaMemcpyAsync(data(), values.data(), values.size_bytes(), cudaMemcpyHostToDevice,
                              stream.get()));
    }

    /// Makes room for `count` values. Growing discards the contents.
    void reserve(std::size_t count) {
        if (count <= capacity_)
            return;
        count =
            std::max(count, capacity_ + capacity_ / 2); // a slowly growing need allocates seldom
        values_.reset();
        capacity_ = 0;
        void* memory = nullptr;
        check(Where == Memory::Device ? cudaMalloc(&memory, count * sizeof(T))
                                      : cudaMallocHost(&memory, count * sizeof(T)));
        values_.reset(static_cast<T*>(memory));
        capacity_ = count;
    }

    [[nodiscard]] T* data() const { return values_.get(); }

private:
    struct Free {
        void operator()(T* memory) const {
            Where == Memory::Device ? cudaFree(memory) : cudaFreeHost(memory);
        }
    };
    std::unique_ptr<T, Free> values_;
    std::size_t capacity_ = 0;
};

} // namespace evofilter::cuda

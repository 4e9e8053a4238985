// The twins of each.ptx and sweep.ptx, for forms that call CUDA's intrinsics by name.

typedef unsigned long long u64;

#define KERNELS(NAME, ...)                                                        \
    extern "C" __global__ void each_##NAME(unsigned *data, unsigned threads) {    \
        unsigned id = blockIdx.x * blockDim.x + threadIdx.x;                      \
        if (id >= threads) return;                                                \
        unsigned *at = data + 5 * (u64)id;                                        \
        unsigned a = at[0], b = at[1], c = at[2], d, e = 0;                       \
        __VA_ARGS__;                                                              \
        at[3] = d;                                                                \
        at[4] = e;                                                                \
    }                                                                             \
    extern "C" __global__ void sweep_##NAME(unsigned *data, unsigned threads) {   \
        unsigned id = blockIdx.x * blockDim.x + threadIdx.x;                      \
        if (id >= threads) return;                                                \
        unsigned left = data[1], index = data[0] + id * left;                     \
        u64 sum = 0;                                                              \
        _Pragma("unroll 1") for (; left != 0; left--, index++) {                  \
            unsigned a = index * data[2] + data[3];                               \
            unsigned b = __byte_perm(index, 0, data[4]) ^ data[5], c = 0, d, e = 0; \
            if (b < data[6]) b = data[6];                                         \
            __VA_ARGS__;                                                          \
            unsigned t = index * 0x9E3779B1u;                                     \
            sum += (u64)d * ((t ^ t >> 15) | 1) + (u64)e * (t | 1);               \
        }                                                                         \
        ((u64 *)(data + 8))[id] = sum;                                            \
    }


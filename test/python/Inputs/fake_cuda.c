/* A stand-in for libcuda.so.1 that keeps the rules of cuda.h's comments. Its one kernel records its launch.
   With -DAGAINST_HEADER it takes its types from that header, so the compiler checks each definition. */
#include <stdlib.h>
#include <string.h>

#ifdef AGAINST_HEADER
#include <cuda.h>
#else
typedef int CUresult, CUdevice, CUdevice_attribute, CUfunction_attribute, CUjit_option, CUstreamCaptureStatus;
typedef unsigned long long CUdeviceptr;
typedef void *CUcontext, *CUmodule, *CUfunction, *CUstream, *CUevent, *CUgraph, *CUgraphExec, *CUgraphNode;
typedef struct {
  CUfunction func;
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  void **kernelParams, **extra, *kern, *ctx;
} CUDA_KERNEL_NODE_PARAMS;
#endif

enum { INVALID_VALUE = 1, OUT_OF_MEMORY = 2, INVALID_CONTEXT = 201, INVALID_PTX = 218, INVALID_HANDLE = 400 };
enum { NOT_FOUND = 500, NOT_READY = 600 };

/* The tests set and read these. */
int init_result, version = 12040, device_count = 1, major = 8, sticky_result, capture_status, live_objects;
long long last_launch[12];

#define PRIMARY ((CUcontext)0x7f0000001000)
#define IN_CONTEXT \
  if (sticky_result) return sticky_result; \
  if (!depth || contexts[depth - 1] != PRIMARY) return INVALID_CONTEXT

static __thread CUcontext contexts[8];
static __thread int depth;
static int allowed_dynamic_bytes = 48 << 10;

typedef struct { long long launch[12], nodes; } Graph;
typedef struct { unsigned flags; int is_recorded, is_complete; } Event;

static void *create(size_t size) { return ++live_objects, calloc(1, size); }
static CUresult destroy(void *object) { return --live_objects, free(object), 0; }

CUresult cuGetErrorName(CUresult error, const char **text) {
  *text = error == 100 ? "CUDA_ERROR_NO_DEVICE" : error == INVALID_PTX ? "CUDA_ERROR_INVALID_PTX" : NULL;
  return *text ? 0 : INVALID_VALUE;
}
CUresult cuGetErrorString(CUresult error, const char **text) {
  *text = error == 100 ? "no device is detected" : NULL;
  return *text ? 0 : INVALID_VALUE;
}
CUresult cuInit(unsigned flags) { return flags ? INVALID_VALUE : init_result; }
CUresult cuDriverGetVersion(int *found) { return *found = version, 0; }
CUresult cuDeviceGetCount(int *count) { return *count = device_count, 0; }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { return *device = 40 + ordinal, 0; }
CUresult cuDeviceGetName(char *name, int length, CUdevice device) { return strncpy(name, "Fake", length), 0; }
CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice device) { return *bytes = 40ull << 30, 0; }
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  static const int values[] = {[16] = 84, [39] = 1536, [76] = 6, [81] = 102400, [82] = 65536, [97] = 101376, [106] = 16};
  *value = attribute == 75 ? major : values[attribute];
  return device >= 40 && *value ? 0 : INVALID_VALUE;
}
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) { return *context = PRIMARY, 0; }
CUresult cuCtxGetCurrent(CUcontext *context) { return *context = depth ? contexts[depth - 1] : NULL, 0; }
CUresult cuCtxPushCurrent_v2(CUcontext context) { return contexts[depth++] = context, 0; }
CUresult cuCtxPopCurrent_v2(CUcontext *context) { return *context = contexts[--depth], 0; }

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *options, void **values) {
  IN_CONTEXT;
  if (strstr(image, ".entry")) return *module = create(1), 0;
  if (count == 2 && options[0] == 5 && options[1] == 6) strncpy(values[0], "line 1; no entry\n", (size_t)values[1]);
  return INVALID_PTX;
}
CUresult cuModuleUnload(CUmodule module) { IN_CONTEXT; return destroy(module); }
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  IN_CONTEXT;
  return strcmp(name, "record") ? NOT_FOUND : (*function = (CUfunction)module, 0);
}
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  IN_CONTEXT;
  return attribute == 8 ? *value = allowed_dynamic_bytes, 0 : INVALID_VALUE;
}
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  IN_CONTEXT;
  return attribute == 8 ? allowed_dynamic_bytes = value, 0 : INVALID_VALUE;
}

CUresult cuMemAlloc_v2(CUdeviceptr *address, size_t size) {
  IN_CONTEXT;
  return !size ? INVALID_VALUE : size > 1 << 30 ? OUT_OF_MEMORY : (*address = (CUdeviceptr)create(size), 0);
}
CUresult cuMemFree_v2(CUdeviceptr address) { IN_CONTEXT; return destroy((void *)address); }
CUresult cuMemHostAlloc(void **address, size_t size, unsigned flags) {
  return flags == 3 ? cuMemAlloc_v2((CUdeviceptr *)address, size) : INVALID_VALUE;
}
CUresult cuMemFreeHost(void *address) { IN_CONTEXT; return destroy(address); }
CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
  IN_CONTEXT;
  return memcpy((void *)to, from, size), 0;
}
CUresult cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t size, CUstream stream) {
  IN_CONTEXT;
  return memcpy(to, (void *)from, size), 0;
}
CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  IN_CONTEXT;
  return memcpy((void *)to, (void *)from, size), 0;
}
CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char byte, size_t size, CUstream stream) {
  IN_CONTEXT;
  return memset((void *)to, byte, size), 0;
}

/* The kernel takes a pointer, an int, a long long and a float. */
static CUresult record(long long *to, const CUDA_KERNEL_NODE_PARAMS *p, CUstream stream) {
  if (p->extra || !p->gridDimX || p->sharedMemBytes > allowed_dynamic_bytes) return INVALID_VALUE;
  void **words = p->kernelParams;
  long long launch[12] = {p->gridDimX, p->gridDimY, p->gridDimZ, p->blockDimX, p->blockDimY, p->blockDimZ,
                          p->sharedMemBytes, (long long)stream, *(long long *)words[0], *(int *)words[1],
                          *(long long *)words[2], *(float *)words[3]};
  return memcpy(to, launch, sizeof launch), 0;
}
CUresult cuLaunchKernel(CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,
                        unsigned bz, unsigned shared, CUstream stream, void **words, void **extra) {
  IN_CONTEXT;
  return record(last_launch, &(CUDA_KERNEL_NODE_PARAMS){function, gx, gy, gz, bx, by, bz, shared, words, extra}, stream);
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  IN_CONTEXT;
  return flags == 1 ? *stream = create(1), 0 : INVALID_VALUE;
}
CUresult cuStreamDestroy_v2(CUstream stream) { IN_CONTEXT; return destroy(stream); }
CUresult cuStreamSynchronize(CUstream stream) { IN_CONTEXT; return 0; }
CUresult cuCtxSynchronize(void) { IN_CONTEXT; return 0; }
CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
  IN_CONTEXT;
  return *status = capture_status, 0;
}
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  IN_CONTEXT;
  return event && !flags ? 0 : INVALID_VALUE;
}
CUresult cuEventCreate(CUevent *event, unsigned flags) {
  IN_CONTEXT;
  *event = create(sizeof(Event));
  return ((Event *)*event)->flags = flags, 0;
}
CUresult cuEventDestroy_v2(CUevent event) { IN_CONTEXT; return destroy(event); }
CUresult cuEventRecord(CUevent event, CUstream stream) { IN_CONTEXT; return ((Event *)event)->is_recorded = 1, 0; }
CUresult cuEventSynchronize(CUevent event) { IN_CONTEXT; return ((Event *)event)->is_complete = 1, 0; }
/* Without the header this is the older symbol, and with it the newer one. */
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
  IN_CONTEXT;
  Event *first = (Event *)start, *second = (Event *)end;
  if (first->flags | second->flags || !first->is_recorded || !second->is_recorded) return INVALID_HANDLE;
  return first->is_complete && second->is_complete ? *milliseconds = 250, 0 : NOT_READY;
}

CUresult cuGraphCreate(CUgraph *graph, unsigned flags) {
  IN_CONTEXT;
  return flags ? INVALID_VALUE : (*graph = create(sizeof(Graph)), 0);
}
/* A graph keeps its last launch, and each must follow the one before. */
CUresult cuGraphAddKernelNode_v2(CUgraphNode *node, CUgraph handle, const CUgraphNode *after, size_t count,
                                 const CUDA_KERNEL_NODE_PARAMS *parameters) {
  IN_CONTEXT;
  Graph *graph = (Graph *)handle;
  if (count != (graph->nodes > 0) || (count && *after != (CUgraphNode)graph->nodes)) return INVALID_VALUE;
  *node = (CUgraphNode)++graph->nodes;
  return record(graph->launch, parameters, NULL);
}
CUresult cuGraphInstantiateWithFlags(CUgraphExec *runnable, CUgraph graph, unsigned long long flags) {
  IN_CONTEXT;
  return *runnable = memcpy(create(sizeof last_launch), graph, sizeof last_launch), 0;
}
CUresult cuGraphDestroy(CUgraph graph) { IN_CONTEXT; return destroy(graph); }
CUresult cuGraphLaunch(CUgraphExec graph, CUstream stream) {
  IN_CONTEXT;
  return memcpy(last_launch, graph, sizeof last_launch), 0;
}
CUresult cuGraphExecDestroy(CUgraphExec graph) { IN_CONTEXT; return destroy(graph); }

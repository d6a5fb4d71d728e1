// Sums the first few squares on the GPU. To see what wgsld says, misspell a key, make `sum`
// 2 bytes long, or take `STORAGE` from a usage.

const TILE = 32;
const COUNT = TILE * 4;

const squares = /* wgsl */ `
  override SCALE: f32;

  @group(0) @binding(0) var<storage, read_write> values: array<f32, ${COUNT}>;

  @compute @workgroup_size(${COUNT})
  fn fill(@builtin(local_invocation_index) index: u32) {
    values[index] = f32(index * index) * SCALE;
  }
`;

const adapter = await navigator.gpu.requestAdapter();
const device = await adapter.requestDevice();

const fill = device.createComputePipeline({
  layout: 'auto',
  compute: { module: device.createShaderModule({ code: squares }), constants: { SCALE: 1 } },
});

const response = await fetch(new URL('../reduce.wgsl', import.meta.url));
const reduce = device.createComputePipeline({
  layout: 'auto',
  compute: {
    module: device.createShaderModule({ code: await response.text() }),
    entryPoint: 'main',
    constants: { TILE },
  },
});

const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
const values = device.createBuffer({ size: COUNT * 4, usage: STORAGE });
const sum = device.createBuffer({ size: 4, usage: STORAGE | COPY_SRC });
const result = device.createBuffer({ size: 4, usage: COPY_DST | MAP_READ });

function dispatch(pass, pipeline, buffers) {
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
}

const encoder = device.createCommandEncoder();
const pass = encoder.beginComputePass();
dispatch(pass, fill, [values]);
dispatch(pass, reduce, [values, sum]);
pass.end();
encoder.copyBufferToBuffer(sum, 0, result, 0, 4);
device.queue.submit([encoder.finish()]);

await result.mapAsync(GPUMapMode.READ);
const [total] = new Float32Array(result.getMappedRange());
document.querySelector('output').textContent = `The squares below ${COUNT}² add up to ${total}.`;

const code = /* wgsl */ `
  struct Wind { speed: f32, direction: vec3f }
  @group(0) @binding(0) var<uniform> wind: Wind;
  @compute @workgroup_size(1) fn main() { _ = wind; }
`;

export function create(device) {
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const buffer = device.createBuffer({ size: 16, usage: GPUBufferUsage.UNIFORM });
  const entries = [{ binding: 0, resource: { buffer } }];
  return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
}

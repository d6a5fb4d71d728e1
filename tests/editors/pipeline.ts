const code = /* wgsl */ `
  override GROUP_SIZE: u32;
  @compute @workgroup_size(GROUP_SIZE) fn main() {}
`;

export function create(device: any) {
  const module = device.createShaderModule({ code });
  const constants = { /* 🌒 */ GRUOP_SIZE: 64 };
  return device.createComputePipeline({ layout: 'auto', compute: { module, constants } });
}

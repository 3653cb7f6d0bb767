// The mask in WebGPU with no library at all, as the page on your own shader describes it.
import { createMaskSource, OCCLUSION_WGSL } from 'bitecs-occlusion-mask/wgsl'
import { boxesAsMesh } from './stage'

const SHADER = `${OCCLUSION_WGSL}
@group(0) @binding(0) var<uniform> occlusion: OcclusionUniforms;
@group(0) @binding(1) var occlusionHoles: texture_2d<f32>;
@group(0) @binding(2) var occlusionNoise: texture_2d<f32>;
@group(0) @binding(3) var occlusionNoiseSampler: sampler;
@group(0) @binding(4) var<uniform> viewProjection: mat4x4f;

struct Corner { @builtin(position) position: vec4f, @location(0) fromEye: vec3f, @location(1) colorAndLayers: vec4f }

@vertex fn vertex(@location(0) fromEye: vec3f, @location(1) colorAndLayers: vec4f) -> Corner {
  return Corner(viewProjection * vec4f(fromEye, 1.0), fromEye, colorAndLayers);
}

@fragment fn fragment(corner: Corner) -> @location(0) vec4f {
  occlusionDiscard(corner.position, occlusionOpacity(corner.position, corner.fromEye, corner.colorAndLayers.w));
  return vec4f(corner.colorAndLayers.rgb + occlusionGlow, 1.0);
}`

let device
let pipeline

async function start() {
  device = await (await navigator.gpu.requestAdapter()).requestDevice()
  const module = device.createShaderModule({ code: SHADER })
  const { messages } = await module.getCompilationInfo()
  if (messages.length > 0) throw new Error(`${messages[0].message}\n${SHADER.split('\n')[messages[0].lineNum - 1]}`)
  const attributes = [
    { shaderLocation: 0, offset: 0, format: 'float32x3' },
    { shaderLocation: 1, offset: 12, format: 'float32x4' },
  ]
  pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module, buffers: [{ arrayStride: 28, attributes }] },
    fragment: { module, targets: [{ format: 'rgba8unorm' }] },
    primitive: { cullMode: 'back' },
    depthStencil: { format: 'depth24plus', depthWriteEnabled: true, depthCompare: 'less' },
  })
}

function bufferOf(numbers, usage) {
  const buffer = device.createBuffer({ size: numbers.length * 4, usage: usage | GPUBufferUsage.COPY_DST })
  device.queue.writeBuffer(buffer, 0, Float32Array.from(numbers))
  return buffer
}

function textureOf({ width, height, data }, format, rows = height) {
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST
  const texture = device.createTexture({ size: [width, height], format, usage })
  device.queue.writeTexture({ texture }, data, { bytesPerRow: data.byteLength / height }, [width, rows])
  return texture.createView()
}

/** An RGBA8 texture as a frame, with the bottom row first. */
export async function readTexture(device, texture) {
  const { width, height } = texture
  const bytesPerRow = Math.ceil(width / 64) * 256
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage })
  const encoder = device.createCommandEncoder()
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height])
  device.queue.submit([encoder.finish()])
  await buffer.mapAsync(GPUMapMode.READ)
  const rows = new Uint8Array(buffer.getMappedRange())
  const data = new Uint8Array(width * height * 4)
  for (let y = 0; y < height; y++)
    data.set(rows.subarray(y * bytesPerRow, y * bytesPerRow + width * 4), (height - 1 - y) * width * 4)
  return { width, height, data }
}

/** `viewport` counts from the top left, as WebGPU does. */
export async function drawInWebGPU({ world, camera }, boxes, look, { size = [480, 270], viewport } = {}) {
  if (!device) await start()
  const mask = createMaskSource(world, look)
  const rows = mask.update(camera, viewport)
  const uniforms = Object.values(mask.uniforms).flatMap((vector) => [...vector])
  const resources = [
    { buffer: bufferOf(uniforms, GPUBufferUsage.UNIFORM) },
    textureOf(mask.holes, 'rgba32float', rows),
    textureOf(mask.noise, 'rgba8unorm'),
    device.createSampler({ magFilter: 'linear', minFilter: 'linear', addressModeU: 'repeat', addressModeV: 'repeat' }),
    { buffer: bufferOf(mask.viewProjection, GPUBufferUsage.UNIFORM) },
  ]
  const corners = boxes.flatMap((box) => {
    const { positions, indices } = boxesAsMesh([box])
    const fromEye = (index) => [0, 1, 2].map((axis) => positions[index * 3 + axis] - mask.eye[axis])
    return indices.map((index) => [...fromEye(index), ...box.color, box.layers ?? 1])
  })

  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC
  const [color, depth] = ['rgba8unorm', 'depth24plus'].map((format) => device.createTexture({ size, format, usage }))
  const encoder = device.createCommandEncoder()
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: color.createView(), loadOp: 'clear', storeOp: 'store' }],
    depthStencilAttachment: {
      view: depth.createView(),
      depthClearValue: 1,
      depthLoadOp: 'clear',
      depthStoreOp: 'store',
    },
  })
  if (viewport) pass.setViewport(...viewport, 0, 1)
  pass.setPipeline(pipeline)
  const entries = resources.map((resource, binding) => ({ binding, resource }))
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }))
  pass.setVertexBuffer(0, bufferOf(corners.flat(), GPUBufferUsage.VERTEX))
  pass.draw(corners.length)
  pass.end()
  device.queue.submit([encoder.finish()])
  return readTexture(device, color)
}

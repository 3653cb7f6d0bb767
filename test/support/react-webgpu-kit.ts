// The React kit, for a canvas that draws with WebGPURenderer.
export { createThreeOcclusion as forWebGPU } from 'bitecs-occlusion-mask/three/webgpu'
export { WebGPURenderer } from 'three/webgpu'
export * from './react-kit'

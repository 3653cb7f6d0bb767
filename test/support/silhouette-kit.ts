export { createSilhouettes } from '../../examples/common/silhouettes'
export * from './regl-kit'

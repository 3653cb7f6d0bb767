export * as postprocessing from 'postprocessing'
export * from './three-kit'

export { REVISION } from 'three'

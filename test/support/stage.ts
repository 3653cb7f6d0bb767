// Builds small worlds. It runs in Node and in the browser.
import { addEntity, createWorld } from 'bitecs'
import { mat4, vec3 } from 'gl-matrix'
import * as publicApi from 'bitecs-occlusion-mask'

export const FLOOR = { position: [0, -0.1, 0], scale: [40, 0.2, 40] }
export const FRONT_WALL = { position: [0, 2, 1.75], scale: [8, 4, 0.5] }
export const BACK_WALL = { position: [0, 2, -0.65], scale: [8, 4, 0.5] }
export const CAMERA = { eye: [0, 11, 10], at: [0, 1, 0], fovY: 45, width: 1280, height: 720 }
/** Spots in the open and behind `FRONT_WALL`. */
export const IN_SIGHT = [0, 0, 3]
export const HIDDEN = [0, 0, 0]

export function cameraFields(settings = {}) {
  const {
    eye,
    at,
    up = [0, 1, 0],
    fovY,
    orthoWidth,
    near = 0.1,
    far = 1000,
    projection,
    ...rest
  } = { ...CAMERA, ...settings }
  const aspect = rest.width / rest.height
  const half = orthoWidth / 2
  return {
    view: mat4.lookAt([], eye, at, up),
    projection:
      projection ??
      (orthoWidth
        ? mat4.ortho([], -half, half, -half / aspect, half / aspect, near, far)
        : mat4.perspective([], (fovY * Math.PI) / 180, aspect, near, far)),
    ...rest,
  }
}

/** By default: a floor, a wall, and one target behind it. A mesh may be given as its source. A test of private parts
 * passes the source as `occlusion`, since the package's name may lead to the build. */
export function createStage({
  camera: settings = {},
  occluders = [FLOOR, FRONT_WALL],
  targets = [{}],
  options = {},
  occlusion = publicApi,
} = {}) {
  const warnings = []
  const world = occlusion.withOcclusion(createWorld(), { onWarning: (message) => warnings.push(message), ...options })
  const add = (setter, fields) => {
    const eid = addEntity(world)
    setter(world, eid, fields)
    return eid
  }
  const addOccluder = (fields) =>
    add(
      occlusion.setOccluder,
      fields.mesh?.positions ? { ...fields, mesh: occlusion.createOccluderMesh(fields.mesh) } : fields,
    )
  const stage = {
    world,
    ...world.occlusion,
    warnings,
    addOccluder,
    addTarget: (fields) => add(occlusion.setTarget, fields),
    addCamera: (more) => add(occlusion.setCamera, cameraFields(more)),
    camera: add(occlusion.setCamera, cameraFields(settings)),
    occluders: occluders.map(addOccluder),
    targets: targets.map((fields) => add(occlusion.setTarget, fields)),
    run(seconds = 1, hz = 60) {
      for (let frame = 0; frame < Math.round(seconds * hz); frame++) occlusion.updateOcclusion(world, 1 / hz)
      return stage
    },
    step: (dt = 1 / 60) => (occlusion.updateOcclusion(world, dt), stage),
    moveTo: (position, index = 0) => (occlusion.setTarget(world, stage.targets[index], { position }), stage),
    aim: (more) => (occlusion.setCamera(world, stage.camera, cameraFields({ ...settings, ...more })), stage),
    hole: (index = 0) => occlusion.readHole(world, stage.camera, stage.targets[index]),
    gate: (index = 0) => occlusion.describeSight(world, stage.camera, stage.targets[index]).gate,
    holes: () => occlusion.getHoles(world, stage.camera),
    opacity: (point, layers) => occlusion.opacityAt(world, stage.camera, point, layers),
    pickThrough: (point, more) => occlusion.pick(world, stage.camera, ...stage.onScreen(point), more),
    onScreen(point) {
      const { view, projection } = world.occlusion.Camera
      const [x, y] = vec3.transformMat4([], vec3.transformMat4([], point, view[stage.camera]), projection[stage.camera])
      return [0.5 + x / 2, 0.5 - y / 2]
    },
    /** The world point at a screen position and a clip depth from −1 to 1. */
    unproject(x, y, depth) {
      const { view, projection } = world.occlusion.Camera
      const inverse = mat4.invert([], mat4.multiply([], projection[stage.camera], view[stage.camera]))
      return vec3.transformMat4([], [x * 2 - 1, 1 - y * 2, depth], inverse)
    },
  }
  return stage
}

const CUBE_INDICES = [
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
]

/** Upright boxes as the source of one mesh. */
export const boxesAsMesh = (boxes = [{ position: [0, 0, 0], scale: [1, 1, 1] }]) => ({
  positions: boxes.flatMap(({ position, scale }) =>
    Array.from({ length: 24 }, (_, i) => position[i % 3] + scale[i % 3] * (((Math.floor(i / 3) >> (i % 3)) & 1) - 0.5)),
  ),
  indices: boxes.flatMap((_, box) => CUBE_INDICES.map((index) => index + box * 8)),
})

/** A box cut into equal tiles. */
export function tile({ position, scale, ...rest }, counts) {
  return Array.from({ length: counts[0] * counts[1] * counts[2] }, (_, i) => {
    const cell = [i % counts[0], Math.floor(i / counts[0]) % counts[1], Math.floor(i / counts[0] / counts[1])]
    return {
      ...rest,
      position: cell.map((index, axis) => position[axis] + scale[axis] * ((index + 0.5) / counts[axis] - 0.5)),
      scale: scale.map((size, axis) => size / counts[axis]),
    }
  })
}

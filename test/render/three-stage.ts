// A hero at the origin, seen from above and in front, for the tests of the three.js adapter that draw nothing.
import { createWorld } from 'bitecs'
import * as THREE from 'three'
import { lineOfSight, readFade, readHole, withOcclusion } from 'bitecs-occlusion-mask'
import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import { countScenery } from '../support/scenery'

export const bothSides = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide })

/** It hides all of the hero. */
export const wall = (material = bothSides) =>
  new THREE.Mesh(new THREE.BoxGeometry(8, 4, 0.5), material).translateY(2).translateZ(1.75)

const createHero = () => new THREE.Mesh(new THREE.BoxGeometry(0.8, 1.8, 0.8).translate(0, 0.9, 0))

export function createCamera() {
  const camera = new THREE.PerspectiveCamera(45, 16 / 9, 0.1, 1000)
  camera.position.set(0, 11, 10)
  camera.lookAt(0, 1, 0)
  return camera
}

/** The objects are in the scene, but are no occluders yet. */
export function setUpBare(...objects) {
  const warnings = []
  const world = withOcclusion(createWorld(), { onWarning: (message) => warnings.push(message) })
  const [scene, hero, camera] = [new THREE.Scene(), createHero(), createCamera()]
  const occlusion = createThreeOcclusion(world, scene.add(hero, ...objects))
  const [target, cameraId] = [occlusion.addTarget(hero), occlusion.addCamera(camera)]
  const hole = (eid = target, from = cameraId) => (occlusion.update(1), readHole(world, from, eid))
  const hidden = () => hole().hidden
  const countOccluders = () => (occlusion.update(1), countScenery(occlusion))
  /** The layers on which something blocks the line through the place where `wall` stands. */
  const wallLayers = () =>
    [1, 2, 4, 8].reduce((all, layers) => (lineOfSight(world, [0, 2, 1], [0, 2, 3], { layers }) ? all : all | layers), 0)
  const fadeOf = (object) => readFade(world, occlusion.entitiesOf(object)[0])
  /** What becomes of an object inside a hole that cuts all that it can. */
  function treatmentOf(object) {
    occlusion.addTarget(hero, { trigger: 'always', cut: 'all' })
    occlusion.update(1)
    occlusion.addTarget(hero, { trigger: 'hidden', cut: 'front' })
    if (fadeOf(object) === 1) return 'faded'
    return occlusion.filterHits([{ object, point: new THREE.Vector3(0, 1, 0) }], camera).length > 0 ? 'whole' : 'cut'
  }
  const readings = { hole, hidden, countOccluders, wallLayers, fadeOf, treatmentOf }
  return { world, scene, hero, camera, cameraId, target, occlusion, warnings, ...readings }
}

/** The whole scene is an occluder root. */
export function setUp(...objects) {
  const stage = setUpBare(...objects)
  stage.occlusion.addOccluders(stage.scene)
  return stage
}

/** Returns its `batchId`. On three 0.160 each geometry is its own one instance. */
export function addToBatch(batch, geometry) {
  const id = batch.addGeometry(geometry)
  return batch.addInstance ? batch.addInstance(id) : id
}

/** Counts the reads of a geometry's indices, which only building its tree needs. */
export function countIndexReads({ index }) {
  const reads = { count: 0 }
  index.getX = (i) => (reads.count++, index.array[i])
  return reads
}

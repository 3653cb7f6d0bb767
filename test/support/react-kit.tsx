// What the React Three Fiber tests use in the page. The floor is green, the wall red and the hero blue.
import { advance, Canvas } from '@react-three/fiber'
import { query } from 'bitecs'
import { Component, StrictMode, use, useEffect } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { Vector3 } from 'three'
import { getHoleTable } from 'bitecs-occlusion-mask'
import { Occluders, Occlusion, OcclusionActor, OcclusionTarget, useOcclusion } from 'bitecs-occlusion-mask/react'
import { hues } from './pixels'
import { countScenery } from './scenery'

export { Edges, Instance, Instances, Merged, PerspectiveCamera, RenderTexture, Text, View } from '@react-three/drei'
export { useFrame } from '@react-three/fiber'
export { addEntity, createWorld, entityExists, hasComponent, removeEntity } from 'bitecs'
export { createElement, createRef, Fragment, Suspense } from 'react'
export * as THREE from 'three'
export { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
export { describeSight, lineOfSight, readFade, withOcclusion } from 'bitecs-occlusion-mask'
export { Occluders, Occlusion, OcclusionActor, OcclusionTarget, useOcclusion }

const [WIDTH, HEIGHT] = [240, 136]
export const EYE = [0, 8, 12]

export const Box = ({ size, color, children, ...props }) => (
  <mesh {...props}>
    <boxGeometry args={size} />
    <meshBasicMaterial color={color} />
    {children}
  </mesh>
)
export const Floor = (props) => <Box size={[30, 0.2, 20]} position={[0, -0.1, 0]} color="lime" {...props} />
export const Wall = (props) => <Box size={[12, 4, 0.3]} position={[0, 2, 1.5]} color="red" {...props} />
/** Its origin is in its middle. */
export const Hero = (props) => <Box size={[0.6, 1.8, 0.6]} position={[0, 0.9, 0]} color="blue" {...props} />

let latestAdapter

/** Lets `Game.occlusion` find the adapter. */
export function Probe() {
  const occlusion = useOcclusion()
  useEffect(() => void (latestAdapter = occlusion), [occlusion])
}

/** Each part of the usual scene can be replaced. The other props go to `<Occlusion>`. */
export const Scene = ({ level = <Wall />, traits, hero = <Hero />, fields, children, ...props }) => (
  <Occlusion caps={false} {...props}>
    <Occluders {...traits}>
      <Floor />
      {level}
    </Occluders>
    <OcclusionTarget {...fields}>{hero}</OcclusionTarget>
    {children}
    <Probe />
  </Occlusion>
)

/** Suspends until the promise is kept. */
export function Late({ until, children }) {
  use(until)
  return children
}

class Catch extends Component {
  state = { hasFailed: false }
  static getDerivedStateFromError = () => ({ hasFailed: true })
  componentDidCatch = (error) => this.props.onError(error)
  render = () => (this.state.hasFailed ? null : this.props.children)
}

export const nextFrame = () => new Promise(requestAnimationFrame)

export async function until(isDone) {
  while (!isDone()) await nextFrame()
}

/** Renders last in its commit, and so tells that all before it are mounted. */
function Mounted({ then }) {
  useEffect(then, [then])
}

/** A canvas in StrictMode, at the top left of the page. It draws when told to, unless `frameloop` says otherwise. */
class Game {
  errors = []
  private seconds = 0
  private readonly element = document.body.appendChild(document.createElement('div'))
  private readonly root = createRoot(this.element)

  constructor(private readonly canvasProps) {
    this.element.style.cssText = `position: fixed; left: 0; top: 0; width: ${WIDTH}px; height: ${HEIGHT}px`
  }

  /** Resolves when React has committed it. */
  async show(content) {
    const onCreated = (state) => ((this.get = state.get), this.canvasProps.onCreated?.(state))
    const gl = { antialias: false, preserveDrawingBuffer: true }
    await new Promise((resolve) => {
      const canvas = (
        <Canvas flat frameloop="never" dpr={1} gl={gl} camera={CAMERA} {...this.canvasProps} onCreated={onCreated}>
          <Catch onError={(error) => this.errors.push(error.message)}>{content}</Catch>
          <Mounted then={() => resolve()} />
        </Canvas>
      )
      flushSync(() => this.root.render(<StrictMode>{canvas}</StrictMode>))
    })
    await until(() => this.get)
    await nextFrame()
    return this
  }

  get occlusion() {
    return latestAdapter
  }

  /** Draws frames of a tenth of a second. */
  play(frames = 8) {
    for (let i = 0; i < frames; i++) advance((this.seconds += 0.1), true, this.get())
    return this
  }

  /** A letter or two for each pixel: the channels that are lit, from the top row down. Call it in the task that drew. */
  hues() {
    const copy = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true })
    copy.drawImage(this.get().gl.domElement, 0, 0)
    return hues(copy.getImageData(0, 0, WIDTH, HEIGHT))
  }

  /** In CSS pixels from the top left. */
  pixelOf(point) {
    const { x, y } = new Vector3(...point).project(this.get().camera)
    return [Math.floor(((1 + x) / 2) * WIDTH), Math.floor(((1 - y) / 2) * HEIGHT)]
  }

  hueAt(point = [0, 0.9, 0]) {
    const [x, y] = this.pixelOf(point)
    return this.hues()[y * WIDTH + x]
  }

  /** The first target's row for the default camera. */
  hole() {
    const { count, ...columns } = getHoleTable(this.occlusion.world, this.occlusion.addCamera(this.get().camera))
    return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, count > 0 ? column[0] : null]))
  }

  /** How many meshes are occluders, and how many entities have each component. */
  census(world = this.occlusion.world) {
    const { OcclusionTarget, Camera } = world.occlusion
    const count = (component) => query(world, [component]).length
    return { occluders: countScenery(this.occlusion), targets: count(OcclusionTarget), cameras: count(Camera) }
  }

  close() {
    this.root.unmount()
    this.element.remove()
  }
}

const CAMERA = { position: EYE, fov: 40 }
export let game

/** Closes the game of the test before. */
export function start(content, canvasProps = {}) {
  game?.close()
  game = new Game(canvasProps)
  return game.show(content)
}

import type { Camera, Object3D, Scene } from 'three'

/** Told of each render of a scene: before three lists what it will draw, and after it has drawn it. */
export interface RenderListener<Renderer> {
  beforeRender(renderer: Renderer, scene: Scene, camera: Camera): void
  afterRender(renderer: Renderer): void
}

type Hook = (this: Scene, renderer: unknown, scene: Scene, camera: Camera, target: unknown) => void
type Listeners = RenderListener<unknown>[]

const hooked = new WeakMap<Scene, { listeners: Listeners; unhook: (() => void)[] }>()

export function rootOf(object: Object3D): Object3D {
  while (object.parent) object = object.parent
  return object
}

export const isScene = (object: Object3D): object is Scene => (object as Scene).isScene === true

/** Returns the function that stops it. The game's own hooks on the scene still run, whenever it sets them. */
export function listenToRenders<Renderer>(scene: Scene, listener: RenderListener<Renderer>): () => void {
  if (!hooked.has(scene)) hookScene(scene)
  const { listeners, unhook } = hooked.get(scene)!
  listeners.push(listener)
  return () => {
    listeners.splice(listeners.indexOf(listener), 1)
    if (listeners.length > 0) return
    for (const each of unhook) each()
    hooked.delete(scene)
  }
}

/** The listeners come between the game's two hooks, so that neither of those finds what a listener adds. */
function hookScene(scene: Scene): void {
  const listeners: Listeners = []
  const before = keepWrapped(scene, 'onBeforeRender', (games, isOutermost) => (renderer, rendered, camera, target) => {
    games.call(scene, renderer, rendered, camera, target)
    for (let i = 0; isOutermost() && i < listeners.length; i++) listeners[i].beforeRender(renderer, scene, camera)
  })
  const after = keepWrapped(scene, 'onAfterRender', (games, isOutermost) => (renderer, rendered, camera, target) => {
    for (let i = 0; isOutermost() && i < listeners.length; i++) listeners[i].afterRender(renderer)
    games.call(scene, renderer, rendered, camera, target)
  })
  hooked.set(scene, { listeners, unhook: [before, after] })
}

/**
 * Wraps the scene's hook, and each one that the game sets later. The game may call an earlier wrapper from its new hook,
 * so only the outermost wrapper tells the listeners. Returns the function that undoes it.
 */
function keepWrapped(
  scene: Scene,
  name: 'onBeforeRender' | 'onAfterRender',
  wrap: (games: Hook, isOutermost: () => boolean) => Hook,
): () => void {
  const wrapped = new WeakMap<Hook, Hook>()
  let current: Hook
  const set = (hook: Hook) => {
    const wrapper: Hook = wrapped.has(hook) ? hook : wrap(hook, () => current === wrapper)
    if (wrapper !== hook) wrapped.set(wrapper, hook)
    current = wrapper
  }
  set(scene[name] as unknown as Hook)
  Object.defineProperty(scene, name, { get: () => current, set, configurable: true })
  return () => {
    const games: unknown = wrapped.get(current)
    Reflect.deleteProperty(scene, name)
    if (scene[name] !== games) Reflect.set(scene, name, games)
  }
}

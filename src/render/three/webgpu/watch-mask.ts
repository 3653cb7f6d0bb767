import type { Camera, DataTexture } from 'three'
import type { Observer } from '../internals'
import { type DrawState, drawStates } from './draws'
import type { View } from './views'

/** What three was last given for one object in one pass. */
class LastDraw {
  private view: View | undefined
  private perInstance: DataTexture | undefined
  private version = 0
  private layers = 0
  private opacity = 1

  /** Returns whether anything differs. */
  update(state: DrawState | undefined, camera: Camera): boolean {
    const view = state?.views.byCamera.get(camera)
    const perInstance = state?.perInstance
    const version = (view?.version ?? 0) + (perInstance?.version ?? 0)
    const layers = state?.layers ?? 0
    const opacity = state?.opacityFor(camera) ?? 1
    const hasSameSources = this.view === view && this.perInstance === perInstance && this.version === version
    const isSame = hasSameSources && this.layers === layers && this.opacity === opacity
    this.view = view
    this.perInstance = perInstance
    this.version = version
    this.layers = layers
    this.opacity = opacity
    // The views of an ArrayCamera are not watched one by one.
    return !isSame || 'isArrayCamera' in camera
  }
}

/**
 * three skips the uniforms of an object in which it sees no change, unless the material has a node of its own, and then
 * it never skips them. This tells it of the mask's changes instead, so that a still level stays cheap to draw.
 */
export function watchMask(observer: Observer): Observer {
  const { hasNode, needsRefresh } = observer
  const lastDraws = new WeakMap<object, LastDraw>()
  observer.needsRefresh = (draw, frame) => {
    const state = drawStates.get(draw.object)
    const answer = needsRefresh.call(observer, draw, frame)
    if (!lastDraws.has(draw)) lastDraws.set(draw, new LastDraw())
    if (!lastDraws.get(draw)!.update(state, draw.camera)) return answer
    // What "refresh all" is called differs between releases, so the observer is made to say it.
    observer.hasNode = true
    const refreshAll = needsRefresh.call(observer, draw, frame)
    observer.hasNode = hasNode
    return refreshAll
  }
  return observer
}

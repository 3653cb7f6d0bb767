import type { Camera, Layers, Mesh, Object3D } from 'three'
import type { WorldLink } from '../../world-link'
import type { Drawable } from '../objects'
import type { Masked } from '../shading'
import { hideWhen, stopHiding } from './hide-gone'

export interface CharacterContext {
  readonly link: WorldLink
  /** The entity of each camera that the renderer draws with. */
  readonly eyes: ReadonlyMap<Camera, number>
}

/** A target's object with all its descendants, except other targets. */
export class Character {
  eid = 0
  isActor = false
  readonly parts: Part[] = []
  /** Linear red, green and blue, and the opacity. */
  silhouette: readonly number[] | undefined
  /** Its HTML labels, each with the number of the last scan that found it. */
  private readonly labels = new Map<Object3D, number>()

  constructor(
    private readonly context: CharacterContext,
    readonly object: Object3D,
  ) {}

  /** A camera that is not followed, such as a mirror's, sees it whole. */
  opacityFor(camera: Camera | undefined): number {
    const eye = camera && this.context.eyes.get(camera)
    return eye === undefined ? 1 : this.context.link.opacityOfActor(eye, this.eid)
  }

  /** From 0 to 1: how far its silhouette has taken its place. Being thinned does not count, unless nothing is left. */
  absenceFor(camera: Camera): number {
    const eye = this.context.eyes.get(camera)
    if (eye === undefined) return 0
    return this.opacityFor(camera) === 0 ? 1 : 1 - this.context.link.presenceOfActor(eye, this.eid)
  }

  /** Whether it is more than half gone for the camera that owns these layers. */
  isGoneFor(cameraLayers: Layers): boolean {
    for (const [camera, eye] of this.context.eyes)
      if (camera.layers === cameraLayers) return !this.context.link.canClickActor(eye, this.eid)
    return false
  }

  noteLabel(label: Object3D, scan: number): void {
    hideWhen(label, this.isLabelHidden)
    this.labels.set(label, scan)
  }

  /** Releases all labels except those that the given scan found. */
  releaseLabels(keptScan?: number): void {
    if (this.labels.size === 0) return
    for (const [label, scan] of this.labels) {
      if (scan === keptScan) continue
      this.labels.delete(label)
      stopHiding(label, this.isLabelHidden)
    }
  }

  private readonly isLabelHidden = (cameraLayers: Layers) => this.isGoneFor(cameraLayers)
}

/** One drawn object of a character. To a shading, an actor's part is an object that fades and that no hole cuts. */
export class Part implements Masked {
  readonly layers = 0
  readonly fades = true
  readonly varies = false
  readonly instanceCount = 1
  /** Whether it has been added to the shading. */
  isMasked = false
  /** Whether it and its parents were visible at the last scan, and the number of that scan. */
  isShown = false
  scan = 0
  /** Its material at the last update. A pass may give it another for one render. */
  material: Mesh['material'] | undefined

  constructor(
    readonly character: Character,
    readonly object: Drawable,
  ) {
    this.noteMaterials()
  }

  layersOf(): number {
    return 0
  }

  opacityOf(_instance: number, camera?: Camera): number {
    return this.character.opacityFor(camera)
  }

  noteMaterials(): void {
    const { material } = this.object
    this.material = Array.isArray(material) ? [...material] : material
  }
}

// Keeps track of what each target's object is made of, while any of them is an actor or has a silhouette.
//
// Children are looked for just before a render, not in the update. That is cheap beside three's own walk of the scene,
// and a weapon that was added after the update is right in its first frame.
import {
  type ArrayCamera,
  type Camera,
  Color,
  type LOD,
  type Mesh,
  type Object3D,
  type Scene,
  SRGBColorSpace,
} from 'three'
import type { WorldLink } from '../../world-link'
import { isScene, listenToRenders, type RenderListener, rootOf } from '../common/render-hooks'
import type { Targets } from '../follow/targets'
import { type Drawable, isAlike } from '../objects'
import type { Shading } from '../shading'
import type { Silhouette } from '../types'
import { Character, Part } from './character'
import { hideWhen, isHtmlLabel, stopHiding } from './hide-gone'
import { type FlatPaint, Silhouettes } from './silhouettes'

export interface CharactersContext {
  readonly link: WorldLink
  readonly scene: Object3D
  readonly shading: Shading
  readonly targets: Targets
  readonly eyes: ReadonlyMap<Camera, number>
  isOccluder(object: Object3D): boolean
}

export class Characters implements RenderListener<unknown> {
  private readonly characters = new Map<Object3D, Character>()
  private readonly parts = new Map<object, Part>()
  private readonly silhouettes: Silhouettes
  /** The parts that the shading has been told of since its last `commit`. */
  private readonly told: Part[] = []
  private scans = 0
  private root: Object3D | undefined
  private stopListening: (() => void) | undefined

  constructor(
    private readonly context: CharactersContext,
    paint: FlatPaint,
  ) {
    this.silhouettes = new Silhouettes(paint, context, this.parts)
  }

  owns(object: Object3D): boolean {
    return object === this.silhouettes.group
  }

  maskedOf(object: object): Part | undefined {
    const part = this.parts.get(object)
    return part?.isMasked ? part : undefined
  }

  /** For a target that has been added or changed. A silhouette that is not given stays as it is. */
  set(object: Object3D, eid: number, silhouette: Silhouette | null | undefined): void {
    if (!silhouette && !this.root && !this.context.link.isActor(eid)) return
    const character = this.followOne(object, eid)
    if (silhouette !== undefined) character.silhouette = silhouette ? toLinear(silhouette) : undefined
    if (character.parts.length === 0) this.scan(character)
    this.commit()
    this.followRoot()
  }

  /** The actor that an object is a part of. */
  actorOf(object: Object3D | null): number | undefined {
    while (object && !this.context.targets.has(object)) object = object.parent
    const character = object && this.characters.get(object)
    return character?.isActor ? character.eid : undefined
  }

  /** Forgets an object that is no longer a part of a character. */
  release(object: Object3D): void {
    const part = this.parts.get(object)
    if (!part) return
    const { parts } = part.character
    parts.splice(parts.indexOf(part), 1)
    this.parts.delete(object)
    this.mask(part, false)
  }

  /** Call it after the targets have been followed, or some removed. */
  follow(): void {
    const { link, targets, shading } = this.context
    if (!this.root && !link.hasActors()) return
    this.dropRemoved()
    for (const { object, eid } of targets.all()) {
      const character = this.followOne(object, eid)
      for (let i = 0; i < character.parts.length; i++) {
        const part = character.parts[i]
        if (isAlike(part.object.material, part.material)) continue
        if (part.isMasked) shading.change(part)
        this.told.push(part)
      }
    }
    this.commit()
  }

  dropRemoved(): void {
    for (const character of this.characters.values()) {
      if (this.context.targets.has(character.object)) continue
      while (character.parts.length > 0) this.release(character.parts[0].object)
      character.releaseLabels()
      this.characters.delete(character.object)
    }
  }

  /** Call it after the systems. */
  update(): void {
    if (!this.root && this.characters.size === 0) return
    this.silhouettes.hide()
    const root = this.followRoot()
    // Only a `Scene` has render hooks. In any other root, the silhouettes stay from one update to the next.
    if (root && !isScene(root)) this.prepare(root, true)
  }

  beforeRender(renderer: unknown, scene: Scene, camera: Camera): void {
    const { eyes } = this.context
    this.silhouettes.beginRender()
    if (!eyes.has(camera) && !(camera as Partial<ArrayCamera>).cameras?.some((each) => eyes.has(each))) return
    this.prepare(scene, this.silhouettes.paint.beginRender(renderer, scene), camera)
  }

  afterRender(): void {
    this.silhouettes.endRender()
  }

  /** Call it after the targets have been removed. */
  dispose(): void {
    this.silhouettes.dispose()
    this.dropRemoved()
    this.followRoot()
  }

  private followOne(object: Object3D, eid: number): Character {
    let character = this.characters.get(object)
    if (!character) this.characters.set(object, (character = new Character(this.context, object)))
    const isActor = this.context.link.isActor(eid)
    character.eid = eid
    if (isActor === character.isActor) return character
    character.isActor = isActor
    for (const part of character.parts) this.mask(part, isActor)
    this.scan(character)
    return character
  }

  private followRoot(): Object3D | undefined {
    const root = this.characters.size > 0 ? rootOf(this.context.scene) : undefined
    if (root === this.root) return root
    this.stopListening?.()
    this.stopListening = root && isScene(root) ? listenToRenders(root, this) : undefined
    return (this.root = root)
  }

  private prepare(root: Object3D, drawsColor: boolean, camera?: Camera): void {
    let hasSilhouette = false
    for (const character of this.characters.values()) hasSilhouette ||= character.silhouette !== undefined
    for (const character of this.characters.values())
      if (hasSilhouette || character.isActor) this.scan(character, camera)
    this.commit()
    if (hasSilhouette && drawsColor) this.silhouettes.show(root, this.characters.values(), camera)
  }

  private scan(character: Character, camera?: Camera): void {
    const { object, parts } = character
    let top = object
    while (top.visible && top.parent) top = top.parent
    this.scans++
    this.visit(character, object, top.visible && top === this.root, camera)
    for (let i = parts.length - 1; i >= 0; i--) if (parts[i].scan !== this.scans) this.release(parts[i].object)
    character.releaseLabels(this.scans)
  }

  private visit(character: Character, object: Object3D, isParentShown: boolean, camera?: Camera): void {
    const isShown = isParentShown && object.visible
    // three picks the level for this camera only after the scan, and then picks the same one.
    if (camera && isShown && (object as LOD).isLOD && (object as LOD).autoUpdate) (object as LOD).update(camera)
    if (character.isActor && isHtmlLabel(object)) character.noteLabel(object, this.scans)
    const part = (object as Mesh).material && this.partFor(character, object as Drawable)
    if (part) {
      part.isShown = isShown
      part.scan = this.scans
    }
    const { children } = object
    for (let i = 0; i < children.length; i++)
      if (!this.context.targets.has(children[i])) this.visit(character, children[i], isShown, camera)
  }

  /** None for an object that has been picked up since the last update, and is still an occluder. */
  private partFor(character: Character, object: Drawable): Part | undefined {
    const known = this.parts.get(object)
    if (known?.character === character) return known
    if (this.context.isOccluder(object)) return undefined
    this.release(object)
    const part = new Part(character, object)
    this.parts.set(object, part)
    character.parts.push(part)
    this.mask(part, character.isActor)
    return part
  }

  private mask(part: Part, isMasked: boolean): void {
    if (isMasked === part.isMasked) return
    part.isMasked = isMasked
    this.context.shading[isMasked ? 'add' : 'remove'](part)
    this.told.push(part)
    if (isMasked) hideWhen(part.object, (layers) => this.hasOverride() && part.character.isGoneFor(layers))
    else stopHiding(part.object)
  }

  private hasOverride(): boolean {
    return Boolean((this.root as Scene | undefined)?.overrideMaterial)
  }

  private commit(): void {
    if (this.told.length > 0) this.context.shading.commit()
    while (this.told.length > 0) this.told.pop()!.noteMaterials()
  }
}

function toLinear(silhouette: Silhouette): number[] {
  const { r, g, b } = new Color().setRGB(silhouette[0], silhouette[1], silhouette[2], SRGBColorSpace)
  return [r, g, b, silhouette[3] ?? 1]
}

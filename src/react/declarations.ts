import type { Camera, Object3D } from 'three'
import type { SphereMask } from '../index'
import type { ThreeOccluderTraits, ThreeOcclusion } from '../three'
import { droppedFrom } from './props'
import type { Target } from './target'

/**
 * What the components under one `<Occlusion>` have declared, kept in step with its adapter.
 *
 * Props say how things are, while the adapter takes changes, and each of its calls acts on a whole tree. So after a call
 * on one object, whatever is declared beneath that object is declared again.
 */
export class Declarations {
  camera: Camera | undefined
  private sphereMask: SphereMask | null = null
  private readonly roots = new Map<Object3D, ThreeOccluderTraits>()
  private readonly targets = new Map<Object3D, Target>()
  /** The trees that were let go of since the last update. */
  private readonly withdrawn = new Set<Object3D>()
  private adapter: ThreeOcclusion | undefined

  constructor(private readonly createAdapter: () => ThreeOcclusion) {}

  /** Made at its first use, since React discards some renders without running any clean-up. */
  get occlusion(): ThreeOcclusion {
    return (this.adapter ??= this.createAdapter())
  }

  setRoot(root: Object3D, traits: ThreeOccluderTraits): void {
    const before = this.roots.get(root)
    this.roots.set(root, traits)
    // No value stands for "not given", so a trait is taken back by starting again.
    if (before && droppedFrom(before, traits).length > 0) this.restart(root)
    else root.traverse((object) => this.declareRoot(object))
  }

  setTarget(target: Target): void {
    this.targets.set(target.group, target)
    if (target.needsRestart()) this.restart(target.group)
    else target.declare()
  }

  setCamera(camera: Camera, sphereMask = this.sphereMask): void {
    const before = this.camera
    if (camera === before && sphereMask === this.sphereMask) return
    this.occlusion.addCamera(camera, { sphereMask })
    this.camera = camera
    this.sphereMask = sphereMask
    if (before && before !== camera) this.restart(before)
  }

  /** For a root or a target whose component has gone. Those beneath it mostly go next, so they can wait for a frame. */
  withdraw(object: Object3D): void {
    if (!this.roots.delete(object) && !this.targets.delete(object)) return
    this.release(object)
    this.withdrawn.add(object)
  }

  update(dt: number): void {
    for (const tree of this.withdrawn) if (this.withdrawn.delete(tree)) this.declareAll(tree)
    for (const target of this.targets.values()) target.follow()
    this.occlusion.update(dt)
  }

  dispose(): void {
    this.adapter?.dispose()
    this.adapter = this.camera = undefined
    this.roots.clear()
    this.targets.clear()
    this.withdrawn.clear()
  }

  private declareRoot(object: Object3D): void {
    const traits = this.roots.get(object)
    if (traits) this.occlusion.addOccluders(object, traits)
  }

  private restart(tree: Object3D): void {
    this.release(tree)
    this.declareAll(tree)
  }

  /** Removes a tree from the adapter, except the default camera, which is often a child of the hero. */
  private release(tree: Object3D): void {
    const { occlusion, camera, sphereMask } = this
    occlusion.remove(tree)
    if (camera) occlusion.addCamera(camera, { sphereMask })
  }

  private declareAll(tree: Object3D): void {
    tree.traverse((object) => this.targets.get(object)?.declare())
    tree.traverse((object) => this.declareRoot(object))
  }
}

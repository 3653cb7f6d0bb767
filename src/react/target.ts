import { addEntity, createWorld } from 'bitecs'
import { type Object3D, Vector3 } from 'three'
import { setTarget, type TargetComponent, withOcclusion } from '../index'
import { DEFAULT_ACTOR_FADE, WorldLink } from '../render/world-link'
import type { ThreeActorFields, ThreeOcclusion } from '../three'
import { Feet } from './feet'
import { droppedFrom } from './props'

/** A target that was given no fields. */
let blank: { store: TargetComponent; eid: number } | undefined

function createBlank() {
  const world = withOcclusion(createWorld())
  const eid = addEntity(world)
  setTarget(world, eid)
  return { store: world.occlusion.OcclusionTarget, eid }
}

/** By a direct write, since some defaults mean "not set", which no call can say. */
function resetField(store: TargetComponent, eid: number, name: keyof TargetComponent): void {
  blank ??= createBlank()
  store[name][eid] = blank.store[name][blank.eid]
}

/** In world units. Less than this is the rounding of a figure that moves with its group. */
const LEAST_SHIFT = 1e-6

const feetNow = new Vector3()
const origin = new Vector3()

/**
 * One `<OcclusionTarget>` or `<OcclusionActor>`. The adapter follows its group, so that the entity and the open hole outlast a change of
 * model, and this keeps the offset from that group to the feet up to date.
 */
export class Target {
  fields: ThreeActorFields = {}
  /** False for a component with no children, which marks a place by itself. */
  wrapsFigure = false
  private declared: ThreeActorFields = {}
  private eid = -1
  private readonly link: WorldLink
  private readonly feet: Feet
  private readonly offset = new Vector3()
  private shownFigure: Object3D | undefined
  private isAway = false

  constructor(
    readonly group: Object3D,
    private readonly occlusion: ThreeOcclusion,
    private readonly isActor: boolean,
  ) {
    this.link = new WorldLink('<OcclusionTarget>', occlusion.world)
    this.feet = new Feet(group, new Vector3().fromArray(this.link.up))
  }

  /** Whether a field has been taken back that the adapter cannot be told of: `entity`, or a size that it must measure. */
  needsRestart(): boolean {
    return droppedFrom(this.declared, this.fields).some((name) => name === 'entity' || name.startsWith('body'))
  }

  declare(): void {
    const { occlusion, group, declared, fields } = this
    // With the user's own offset, so that a bad one is refused here.
    const all = { ...((this.isAway || declared.trigger) && { trigger: this.trigger() }), silhouette: null, ...fields }
    this.eid = this.isActor
      ? occlusion.addActor(group, {
          ...(declared.fadeOpacity !== undefined && { fadeOpacity: DEFAULT_ACTOR_FADE }),
          ...all,
        })
      : occlusion.addTarget(group, all)
    const { OcclusionTarget } = occlusion.world.occlusion
    for (const name of droppedFrom(declared, fields)) {
      if (name in OcclusionTarget && name !== 'trigger' && !name.startsWith('body'))
        resetField(OcclusionTarget, this.eid, name as keyof TargetComponent)
    }
    this.declared = fields
    this.offset.setScalar(Infinity)
    this.isAway = false
    this.follow()
  }

  follow(): void {
    const { occlusion, group, fields, offset } = this
    // The game has removed the entity, and React has yet to hear of it. Another call would make a new one.
    if (!this.link.has('targets', this.eid)) return
    this.feet.read(feetNow, fields.offset).sub(group.getWorldPosition(origin))
    // The adapter itself warns of a group whose position is not a number.
    if (!Number.isFinite(feetNow.lengthSq())) return
    if (feetNow.distanceTo(offset) > LEAST_SHIFT) occlusion.addTarget(group, { offset: offset.copy(feetNow).toArray() })

    const isAway = this.isFigureAway()
    if (isAway !== this.isAway) occlusion.addTarget(group, { trigger: isAway ? 'never' : this.trigger() })
    this.isAway = isAway
  }

  private trigger(): ThreeActorFields['trigger'] {
    return this.fields.trigger ?? (this.isActor ? 'never' : 'hidden')
  }

  /** As for the adapter, a figure that was never visible is a collider, and counts as there. */
  private isFigureAway(): boolean {
    const { figure } = this.feet
    if (figure === this.group) return this.wrapsFigure && figure.children.length === 0
    if (figure.visible) this.shownFigure = figure
    return !figure.visible && figure === this.shownFigure
  }
}

import { KEEP_HEIGHT_PER_BODY_HEIGHT, KEEP_HEIGHT_UNSET, TARGET_SETTINGS } from '../../components/target'
import { LIMITS } from '../../input/limits'
import { dot } from '../../spatial/compass'
import type { State } from '../../world/state'

/** A move in one update of more than this many body heights, in any direction or straight up or down, is a teleport. */
const TELEPORT_DISTANCE = 8
const TELEPORT_CLIMB = 1.25

const NO_FAULT = -1
const BAD_POSITION = TARGET_SETTINGS.length
/** By slot: `NO_FAULT`, `BAD_POSITION`, or the number of a setting whose value is not allowed. */
const faults = new Int8Array(LIMITS.targets)
const position = new Float64Array(3)

/** Fills the target table from the component, and from the game's own positions. Bad data is stopped here. */
export function readTargets(state: State): void {
  const { targets } = state
  faults.fill(NO_FAULT, 0, targets.count)
  for (let setting = 0; setting < TARGET_SETTINGS.length; setting++) readSetting(state, setting)
  for (let slot = 0; slot < targets.count; slot++) {
    if (targets.keepHeight[slot] === KEEP_HEIGHT_UNSET)
      targets.keepHeight[slot] = KEEP_HEIGHT_PER_BODY_HEIGHT * targets.bodyHeight[slot]
    if (targets.away[slot]) targets.teleported[slot] = 0
    else if (!readPosition(state, slot)) faults[slot] = BAD_POSITION
    if (faults[slot] !== NO_FAULT || !targets.usable[slot]) report(state, slot)
    if (targets.isActor[slot]) checkActor(state, slot)
  }
}

function readSetting({ components, targets }: State, setting: number): void {
  const { name, initial, min, max } = TARGET_SETTINGS[setting]
  const stored = components.OcclusionTarget[name]
  const checked = targets[name]
  const { eid, count } = targets
  for (let slot = 0; slot < count; slot++) {
    const value = (checked[slot] = stored[eid[slot]])
    // NaN fails each comparison.
    if ((value >= min && value <= max) || value === initial) continue
    checked[slot] = initial
    faults[slot] = setting
  }
}

/** Returns whether the position is finite. */
function readPosition({ components, options, compass, targets }: State, slot: number): boolean {
  const store = components.OcclusionTarget
  const eid = targets.eid[slot]
  const source = options.position && !store.ownPosition[eid] ? options.position : store
  if (typeof source === 'function') {
    position[0] = position[1] = position[2] = NaN
    source(position, eid)
  } else {
    position[0] = source.x[eid]
    position[1] = source.y[eid]
    position[2] = source.z[eid]
  }
  const level = dot(position, compass.up)
  if (!Number.isFinite(level)) return false

  const { x, y, z } = targets
  const bodyHeight = targets.bodyHeight[slot]
  const squaredMove = (position[0] - x[slot]) ** 2 + (position[1] - y[slot]) ** 2 + (position[2] - z[slot]) ** 2
  const climb = Math.abs(level - targets.level[slot])
  targets.teleported[slot] = +(
    squaredMove > (TELEPORT_DISTANCE * bodyHeight) ** 2 || climb > TELEPORT_CLIMB * bodyHeight
  )
  x[slot] = position[0]
  y[slot] = position[1]
  z[slot] = position[2]
  targets.level[slot] = level
  return true
}

function checkActor({ targets, components, warnings }: State, slot: number): void {
  const eid = targets.eid[slot]
  const kept = components.Actor.fadeOpacity[eid]
  const isBad = !(kept >= 0 && kept <= 1)
  if (isBad)
    warnings.raise(`actor ${eid}`, 'has a fadeOpacity that is NaN or out of range. The default takes its place.')
  else if (targets.hasBadFade[slot]) warnings.settle(`actor ${eid}`)
  targets.hasBadFade[slot] = +isBad
}

function report({ targets, warnings }: State, slot: number): void {
  const subject = `target ${targets.eid[slot]}`
  targets.usable[slot] = +(faults[slot] === NO_FAULT)
  if (targets.usable[slot]) return warnings.settle(subject)
  const field = TARGET_SETTINGS[faults[slot]]?.name ?? 'position'
  warnings.raise(subject, `has a ${field} that is NaN or out of range. It gets no hole until that changes.`)
}

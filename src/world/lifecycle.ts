import { query, removeComponent } from 'bitecs'
import { checkFields, refuse } from '../input/check'
import { FUNCTION, integer, isFiniteNumber, isList, isListOf, isObject, rule, type Rules } from '../input/rules'
import { ACTOR, type Binding, CAMERA, OCCLUDER, TARGET } from './bindings'
import { observeComponent } from './observers'
import { internalsOf, type OcclusionOptions, type OcclusionWorld, State, stateOf, states } from './state'

/** The most ids that bitecs's default index tells apart. */
const MOST_ENTITIES = 2 ** 24

const BINDINGS: Binding<object>[] = [OCCLUDER, TARGET, CAMERA, ACTOR]

const OPTION_RULES: Rules<OcclusionOptions<never>> = {
  deltaSeconds: FUNCTION,
  position: rule(
    'an object with x, y and z arrays, or a function (out, eid)',
    (value) => typeof value === 'function' || (isObject(value) && [value.x, value.y, value.z].every(isList)),
  ),
  transform: FUNCTION,
  capacity: integer(0, MOST_ENTITIES),
  up: rule(
    '3 finite numbers, not all 0',
    (up) => isListOf(up, 3, isFiniteNumber) && Math.hypot(up[0], up[1], up[2]) > 1e-30,
  ),
  onWarning: FUNCTION,
}

/** The world has no cuts yet. */
export function addModule<World extends object>(
  caller: string,
  world: World,
  options: OcclusionOptions<World>,
): World & OcclusionWorld {
  const internals = internalsOf(world) ?? refuse(caller, 'world', world, "a world from bitecs 0.4's createWorld")
  if (internals.entityIndex.versioning) {
    refuse(caller, "the entity index's versioning", true, 'off, because a versioned id is no index into a typed array')
  }
  const former = states.get(world)
  if (former ? former.registry === internals.componentMap : 'occlusion' in world) {
    refuse(
      caller,
      'world.occlusion',
      (world as OcclusionWorld).occlusion,
      'absent: the module is added to a world once',
    )
  }
  checkFields<OcclusionOptions<never>>(caller, 'options', options, OPTION_RULES)

  const state = new State({ ...options }, internals.componentMap)
  const extended = Object.assign(world, { occlusion: state.components })
  states.set(world, state)
  for (const binding of BINDINGS) state.unsubscribers.push(...observeComponent(extended, state, binding))
  return extended
}

/** Takes the module off a world and frees what it held. The entities stay, without its components. */
export function removeOcclusion(world: OcclusionWorld): void {
  const state = stateOf('removeOcclusion', world)
  for (const binding of BINDINGS) {
    const component = state.components[binding.component]
    for (const eid of Array.from(query(world, [component]))) removeComponent(world, eid, component)
    binding.empty(state)
  }
  for (const unsubscribe of state.unsubscribers) unsubscribe()
  states.delete(world)
  Reflect.deleteProperty(world, 'occlusion')
}

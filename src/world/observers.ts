import { And, hasComponent, observe, onAdd, onGet, onRemove, onSet, Prefab, removeComponent } from 'bitecs'
import { type Binding, checkLimit } from './bindings'
import { setFields } from './setters'
import { internalsOf, type OcclusionWorld, type State } from './state'

/** Keeps the module in step with what bitecs does to one component. Returns the functions that stop that. */
export function observeComponent<Fields>(world: OcclusionWorld, state: State, binding: Binding<Fields>) {
  const component = state.components[binding.component]
  const setCaller = `set(${binding.component})`
  // Observers hang on a query, and a game may remove the plain one. No game has a reason to spell it this way.
  const ownQuery = And(component, component)

  // bitecs tells no observer when a prefab comes or goes, so one is known by a record that lives just as long.
  const knownPrefabs = new WeakSet<object>()
  const isPrefab = (eid: number) => {
    if (binding.has(state, eid) || !hasComponent(world, eid, Prefab)) return false
    const record = internalsOf(world)!.entityComponents.get(eid)!
    if (!knownPrefabs.has(record)) binding.reset(state, eid)
    knownPrefabs.add(record)
    return true
  }

  return [
    observe(world, onAdd(ownQuery), (eid) => {
      if (binding.has(state, eid)) return
      try {
        checkLimit('addComponent', state, binding, 1)
      } catch (error) {
        removeComponent(world, eid, component)
        throw error
      }
      binding.reset(state, eid)
      binding.add(state, eid)
    }),
    observe(world, onRemove(ownQuery), (eid) => {
      if (binding.has(state, eid)) binding.remove(state, eid)
    }),
    observe(world, onSet(component), (eid, fields: Fields) => {
      if (!isPrefab(eid)) return setFields(setCaller, binding, world, eid, fields)
      binding.check(setCaller, state, eid, fields)
      binding.write(state, eid, fields)
    }),
    observe(world, onGet(component), (eid) =>
      isPrefab(eid) || binding.has(state, eid) ? binding.read(state, eid) : {},
    ),
  ]
}

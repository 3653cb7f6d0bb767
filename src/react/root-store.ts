import { useStore } from '@react-three/fiber'

export type Store = ReturnType<typeof useStore>

/** The store of the `<Canvas>` itself, also from inside a portal such as drei's `<View>`. */
export function useRootStore(): Store {
  let store = useStore()
  for (let outer = store.getState().previousRoot; outer; outer = outer.getState().previousRoot) store = outer
  return store
}

import { useThree } from '@react-three/fiber'
import { type ReactElement, type ReactNode, useInsertionEffect, useLayoutEffect, useMemo, useRef } from 'react'
import { type OcclusionWorld, type RoomOptions, setRoomOptions, type SphereMask } from '../index'
import { createLook } from '../mask/look'
import { DEFAULT_ROOM_OPTIONS } from '../render/world-link'
import { createThreeOcclusion, type ThreeOcclusion, type ThreeOptions, type ThreeWorldOptions } from '../three'
import { DeclarationsContext } from './context'
import { Declarations } from './declarations'
import { useRootStore } from './fiber-insides'
import { filterPointerEvents } from './pointer-events'
import { droppedFrom, given, useSteady } from './props'
import { useUpdate } from './use-update'

export interface OcclusionProps extends ThreeOptions, ThreeWorldOptions {
  children?: ReactNode
  /** The game's own world, from `withOcclusion`. By default the adapter has a world to itself. */
  world?: OcclusionWorld
  /** For `WebGPURenderer`: `createThreeOcclusion` from 'bitecs-occlusion-mask/three/webgpu'. */
  adapter?: typeof createThreeOcclusion
  /** For the default camera. Default `null`. */
  sphereMask?: SphereMask | null
  /** As for `setRoomOptions`. An option that is taken out again goes back to its default. */
  rooms?: RoomOptions
}

/** Gives the default camera holes in the `<Occluders>` beneath it, for each `<OcclusionTarget>` beneath it. */
export function Occlusion(props: OcclusionProps): ReactElement {
  const { children, world, adapter, up, onWarning, rooms, sphereMask: sphere = null, noise = null, ...options } = props
  const root = useRootStore()
  const scene = useThree((state) => state.scene)
  const camera = useThree((state) => state.camera)
  const raycaster = useThree((state) => state.raycaster)
  const invalidate = useThree((state) => state.invalidate)
  const isWebGpu = useThree((state) => 'isWebGPURenderer' in state.gl)
  const look = useSteady(createLook(options))
  const sphereMask = useSteady(sphere)
  if (isWebGpu && !adapter) {
    throw new Error(
      "<Occlusion>: this canvas draws with WebGPURenderer. Import createThreeOcclusion from 'bitecs-occlusion-mask/three/webgpu', and pass it as the prop `adapter`.",
    )
  }

  const latestOnWarning = useRef(onWarning)
  useInsertionEffect(() => void (latestOnWarning.current = onWarning))
  function createAdapter(): ThreeOcclusion {
    const create = adapter ?? createThreeOcclusion
    const warn = onWarning && ((message: string) => latestOnWarning.current?.(message))
    const all = { ...options, noise, ...given({ up, onWarning: warn }) }
    return world ? create(world, scene, all) : create(scene, all)
  }
  // The look is left out of the list, since an adapter can change it.
  const declarations = useMemo(
    () => new Declarations(createAdapter),
    [adapter, world, scene, useSteady(up), !onWarning],
  )
  // This kind of effect alone is not undone and done again by StrictMode and Suspense, so the adapter outlives both.
  useInsertionEffect(() => () => declarations.dispose(), [declarations])

  useLayoutEffect(() => {
    // A `capColor` of `null` undoes a prop that has gone. The public type of the options does not allow `null`.
    declarations.occlusion.setOptions({ ...look, capColor: look.capColor!, noise })
    declarations.setCamera(camera, sphereMask)
    invalidate()
  }, [declarations, look, noise, camera, sphereMask, invalidate])
  const roomOptions = useSteady(given(rooms ?? {}))
  const formerRoomOptions = useRef<RoomOptions>({})
  useLayoutEffect(() => {
    const dropped = droppedFrom(formerRoomOptions.current, roomOptions).map((name) => [
      name,
      DEFAULT_ROOM_OPTIONS[name],
    ])
    setRoomOptions(declarations.occlusion.world, { ...Object.fromEntries(dropped), ...roomOptions })
    formerRoomOptions.current = roomOptions
    invalidate()
  }, [declarations, roomOptions, invalidate])
  useLayoutEffect(() => filterPointerEvents(root, declarations, raycaster), [root, declarations, raycaster])
  useUpdate(declarations)

  return <DeclarationsContext.Provider value={declarations}>{children}</DeclarationsContext.Provider>
}

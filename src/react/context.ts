import { createContext, useContext } from 'react'
import type { ThreeOcclusion } from '../three'
import type { Declarations } from './declarations'

export const DeclarationsContext = createContext<Declarations | null>(null)

export function useDeclarations(caller: string): Declarations {
  const declarations = useContext(DeclarationsContext)
  if (!declarations) throw new Error(`${caller} must be used inside <Occlusion>, which goes inside <Canvas>.`)
  return declarations
}

/** The three.js adapter of the nearest `<Occlusion>`, which also updates it and disposes of it. */
export function useOcclusion(): ThreeOcclusion {
  return useDeclarations('useOcclusion()').occlusion
}

// Compiles only while today's types serve a program that was written against those of bf10083, which are in types/.
import type * as Root from 'bitecs-occlusion-mask'
import type * as Glsl from 'bitecs-occlusion-mask/glsl'
import type * as Regl from 'bitecs-occlusion-mask/regl'
import type * as Three from 'bitecs-occlusion-mask/three'
import type { ArgumentOf, StillAccepts, StillOffers, StillReads } from '../promises.js'
import type * as OldRoot from './types/index.js'
import type * as OldGlsl from './types/glsl.js'
import type * as OldRegl from './types/regl.js'
import type * as OldThree from './types/three.js'

// Only the package makes a world's components, so a program is given the new ones without a change of its own.
declare module './types/chunks/state.js' {
  interface i extends Omit<Root.OcclusionComponents, 'Occluder' | 'OcclusionTarget' | 'Camera'> {}
}

export type FunctionsAndConstants = [
  StillOffers<typeof OldRoot, typeof Root>,
  StillOffers<typeof OldGlsl, typeof Glsl>,
  StillOffers<typeof OldRegl, typeof Regl>,
  StillOffers<typeof OldThree, typeof Three>,
]

export type Results = [
  StillOffers<OldRoot.CameraComponent, Root.CameraComponent>,
  StillOffers<OldRoot.HoleReading, Root.HoleReading>,
  StillOffers<OldRoot.OccluderComponent, Root.OccluderComponent>,
  StillOffers<OldRoot.OccluderMesh, Root.OccluderMesh>,
  StillOffers<OldRoot.OcclusionComponents, Root.OcclusionComponents>,
  StillOffers<OldRoot.OcclusionWorld, Root.OcclusionWorld>,
  StillOffers<OldRoot.PackedHoles, Root.PackedHoles>,
  StillOffers<OldRoot.PickHit, Root.PickHit>,
  StillOffers<OldRoot.SightReport, Root.SightReport>,
  StillOffers<OldRoot.TargetComponent, Root.TargetComponent>,
  StillOffers<OldGlsl.MaskSource, Glsl.MaskSource>,
  StillOffers<OldGlsl.MaskUniforms, Glsl.MaskUniforms>,
  StillOffers<OldGlsl.TextureData<Float32Array>, Glsl.TextureData<Float32Array>>,
  StillOffers<OldRegl.MaskScope, Regl.MaskScope>,
  StillOffers<OldRegl.WallRenderer, Regl.WallRenderer>,
  StillOffers<OldThree.ThreeOcclusion, Three.ThreeOcclusion>,
]

export type Arguments = [
  StillAccepts<OldRoot.CameraFields, Root.CameraFields>,
  StillAccepts<OldRoot.GridOptions, Root.GridOptions>,
  StillAccepts<OldRoot.LineOfSightOptions, Root.LineOfSightOptions>,
  StillAccepts<OldRoot.MeshSource, Root.MeshSource>,
  StillAccepts<OldRoot.OccluderFields, Root.OccluderFields>,
  StillAccepts<OldRoot.OccluderTraits, Root.OccluderTraits>,
  StillAccepts<OldRoot.OcclusionOptions, Root.OcclusionOptions>,
  StillAccepts<OldRoot.PickOptions, Root.PickOptions>,
  StillAccepts<OldRoot.PositionSource, Root.PositionSource>,
  StillAccepts<OldRoot.SphereMask, Root.SphereMask>,
  StillAccepts<OldRoot.TargetFields, Root.TargetFields>,
  StillAccepts<OldRoot.Vector3, Root.Vector3>,
  StillAccepts<OldGlsl.MaskLook, Glsl.MaskLook>,
  StillAccepts<OldGlsl.RaggedRim, Glsl.RaggedRim>,
  StillAccepts<OldRegl.CameraPassProps, Regl.CameraPassProps>,
  StillAccepts<OldRegl.MaskLook, Regl.MaskLook>,
  StillAccepts<OldRegl.MaskScopeProps, Regl.MaskScopeProps>,
  StillAccepts<OldRegl.RaggedRim, Regl.RaggedRim>,
  StillAccepts<OldRegl.ReglMaskOptions, Regl.ReglMaskOptions>,
  StillAccepts<OldRegl.ShadowPassProps, Regl.ShadowPassProps>,
  StillAccepts<OldRegl.WallLook, Regl.WallLook>,
  StillAccepts<OldRegl.WallOptions, Regl.WallOptions>,
  StillAccepts<OldThree.MaskLook, Three.MaskLook>,
  StillAccepts<OldThree.RaggedRim, Three.RaggedRim>,
  StillAccepts<OldThree.ThreeOccluderTraits, Three.ThreeOccluderTraits>,
  StillAccepts<OldThree.ThreeOptions, Three.ThreeOptions>,
  StillAccepts<OldThree.ThreeTargetFields, Three.ThreeTargetFields>,
  StillAccepts<OldThree.WallLook, Three.WallLook>,
]

export type ArgumentsReadBack = [
  StillReads<OldRoot.CameraFields, Root.CameraFields>,
  StillReads<OldRoot.GridOptions, Root.GridOptions>,
  StillReads<OldRoot.LineOfSightOptions, Root.LineOfSightOptions>,
  StillReads<OldRoot.MeshSource, Root.MeshSource>,
  StillReads<OldRoot.OccluderFields, Root.OccluderFields>,
  StillReads<OldRoot.OcclusionOptions, Root.OcclusionOptions>,
  StillReads<OldRoot.PickOptions, Root.PickOptions>,
  StillReads<OldRoot.SphereMask, Root.SphereMask>,
  StillReads<OldRoot.TargetFields, Root.TargetFields>,
  StillReads<OldGlsl.MaskLook, Glsl.MaskLook>,
  StillReads<OldRegl.CameraPassProps, Regl.CameraPassProps>,
  StillReads<OldRegl.ShadowPassProps, Regl.ShadowPassProps>,
  StillReads<OldRegl.WallOptions, Regl.WallOptions>,
  StillReads<OldThree.ThreeOccluderTraits, Three.ThreeOccluderTraits>,
  StillReads<OldThree.ThreeOptions, Three.ThreeOptions>,
  StillReads<OldThree.ThreeTargetFields, Three.ThreeTargetFields>,
]

export type ArgumentsOfMethods = [
  StillReads<ArgumentOf<OldGlsl.MaskSource>, ArgumentOf<Glsl.MaskSource>>,
  StillReads<ArgumentOf<OldRegl.MaskScope>, ArgumentOf<Regl.MaskScope>>,
  StillReads<ArgumentOf<OldRegl.WallRenderer>, ArgumentOf<Regl.WallRenderer>>,
  StillReads<ArgumentOf<OldThree.ThreeOcclusion>, ArgumentOf<Three.ThreeOcclusion>>,
]

/** An alias fits a record, and an interface does not. */
export type Records = [
  StillOffers<Record<string, unknown>, OldThree.ThreeOccluderTraits>,
  StillOffers<Record<string, unknown>, Three.ThreeOccluderTraits>,
]

// Compiles only while today's types serve a program that was written against those of 732647d, which are in types/.
import type * as Root from 'bitecs-occlusion-mask'
import type * as Glsl from 'bitecs-occlusion-mask/glsl'
import type * as React from 'bitecs-occlusion-mask/react'
import type * as Regl from 'bitecs-occlusion-mask/regl'
import type * as Three from 'bitecs-occlusion-mask/three'
import type * as WebGpu from 'bitecs-occlusion-mask/three/webgpu'
import type * as Wgsl from 'bitecs-occlusion-mask/wgsl'
import type { ArgumentOf, StillAccepts, StillOffers, StillReads } from '../promises.js'
import type * as OldRoot from './types/index.js'
import type * as OldGlsl from './types/glsl.js'
import type * as OldReact from './types/react.js'
import type * as OldRegl from './types/regl.js'
import type * as OldThree from './types/three.js'
import type * as OldWebGpu from './types/three/webgpu.js'
import type * as OldWgsl from './types/wgsl.js'

export type FunctionsAndConstants = [
  StillOffers<typeof OldRoot, typeof Root>,
  StillOffers<typeof OldGlsl, typeof Glsl>,
  StillOffers<typeof OldReact, typeof React>,
  StillOffers<typeof OldRegl, typeof Regl>,
  StillOffers<typeof OldThree, typeof Three>,
  StillOffers<typeof OldWebGpu, typeof WebGpu>,
  StillOffers<typeof OldWgsl, typeof Wgsl>,
]

export type Results = [
  StillOffers<OldRoot.ActorComponent, Root.ActorComponent>,
  StillOffers<OldRoot.CameraComponent, Root.CameraComponent>,
  StillOffers<OldRoot.HoleReading, Root.HoleReading>,
  StillOffers<OldRoot.HoleTable, Root.HoleTable>,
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
  StillOffers<OldWgsl.MaskSource, Wgsl.MaskSource>,
  StillOffers<OldWgsl.MaskUniforms, Wgsl.MaskUniforms>,
  StillOffers<OldWgsl.TextureData<Float32Array>, Wgsl.TextureData<Float32Array>>,
  StillOffers<OldRegl.MaskScope, Regl.MaskScope>,
  StillOffers<OldRegl.WallRenderer, Regl.WallRenderer>,
  StillOffers<OldThree.ThreeOcclusion, Three.ThreeOcclusion>,
  StillOffers<OldWebGpu.ThreeOcclusion, WebGpu.ThreeOcclusion>,
]

export type Arguments = [
  StillAccepts<OldRoot.ActorFields, Root.ActorFields>,
  StillAccepts<OldReact.OcclusionActorProps, React.OcclusionActorProps>,
  StillAccepts<OldThree.Silhouette, Three.Silhouette>,
  StillAccepts<OldThree.ThreeActorFields, Three.ThreeActorFields>,
  StillAccepts<OldWebGpu.ThreeActorFields, WebGpu.ThreeActorFields>,
  StillAccepts<OldRoot.CameraFields, Root.CameraFields>,
  StillAccepts<OldRoot.GridOptions, Root.GridOptions>,
  StillAccepts<OldRoot.HoleReading, Root.HoleReading>,
  StillAccepts<OldRoot.LineOfSightOptions, Root.LineOfSightOptions>,
  StillAccepts<OldRoot.MeshSide, Root.MeshSide>,
  StillAccepts<OldRoot.MeshSource, Root.MeshSource>,
  StillAccepts<OldRoot.OccluderFields, Root.OccluderFields>,
  StillAccepts<OldRoot.OccluderTraits, Root.OccluderTraits>,
  StillAccepts<OldRoot.OcclusionOptions, Root.OcclusionOptions>,
  StillAccepts<OldRoot.PickOptions, Root.PickOptions>,
  StillAccepts<OldRoot.PositionSource, Root.PositionSource>,
  StillAccepts<OldRoot.SphereMask, Root.SphereMask>,
  StillAccepts<OldRoot.TargetFields, Root.TargetFields>,
  StillAccepts<OldRoot.TransformSource, Root.TransformSource>,
  StillAccepts<OldRoot.Vector3, Root.Vector3>,
  StillAccepts<OldGlsl.MaskLook, Glsl.MaskLook>,
  StillAccepts<OldGlsl.RaggedRim, Glsl.RaggedRim>,
  StillAccepts<OldWgsl.MaskLook, Wgsl.MaskLook>,
  StillAccepts<OldWgsl.RaggedRim, Wgsl.RaggedRim>,
  StillAccepts<OldReact.OccludersProps, React.OccludersProps>,
  StillAccepts<OldReact.OcclusionProps, React.OcclusionProps>,
  StillAccepts<OldReact.OcclusionTargetProps, React.OcclusionTargetProps>,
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
  StillAccepts<OldThree.ThreeWorldOptions, Three.ThreeWorldOptions>,
  StillAccepts<OldThree.WallLook, Three.WallLook>,
  StillAccepts<OldWebGpu.MaskLook, WebGpu.MaskLook>,
  StillAccepts<OldWebGpu.RaggedRim, WebGpu.RaggedRim>,
  StillAccepts<OldWebGpu.ThreeOccluderTraits, WebGpu.ThreeOccluderTraits>,
  StillAccepts<OldWebGpu.ThreeOptions, WebGpu.ThreeOptions>,
  StillAccepts<OldWebGpu.ThreeTargetFields, WebGpu.ThreeTargetFields>,
  StillAccepts<OldWebGpu.ThreeWorldOptions, WebGpu.ThreeWorldOptions>,
  StillAccepts<OldWebGpu.WallLook, WebGpu.WallLook>,
]

export type ArgumentsReadBack = [
  StillReads<OldRoot.ActorFields, Root.ActorFields>,
  StillReads<OldReact.OcclusionActorProps, React.OcclusionActorProps>,
  StillReads<OldThree.ThreeActorFields, Three.ThreeActorFields>,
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
  StillReads<OldReact.OccludersProps, React.OccludersProps>,
  StillReads<OldReact.OcclusionProps, React.OcclusionProps>,
  StillReads<OldReact.OcclusionTargetProps, React.OcclusionTargetProps>,
  StillReads<OldRegl.CameraPassProps, Regl.CameraPassProps>,
  StillReads<OldRegl.ShadowPassProps, Regl.ShadowPassProps>,
  StillReads<OldRegl.WallOptions, Regl.WallOptions>,
  StillReads<OldThree.ThreeOccluderTraits, Three.ThreeOccluderTraits>,
  StillReads<OldThree.ThreeOptions, Three.ThreeOptions>,
  StillReads<OldThree.ThreeTargetFields, Three.ThreeTargetFields>,
  StillReads<OldThree.ThreeWorldOptions, Three.ThreeWorldOptions>,
]

export type ArgumentsOfMethods = [
  StillReads<ArgumentOf<OldGlsl.MaskSource>, ArgumentOf<Glsl.MaskSource>>,
  StillReads<ArgumentOf<OldRegl.MaskScope>, ArgumentOf<Regl.MaskScope>>,
  StillReads<ArgumentOf<OldRegl.WallRenderer>, ArgumentOf<Regl.WallRenderer>>,
  StillReads<ArgumentOf<OldThree.ThreeOcclusion>, ArgumentOf<Three.ThreeOcclusion>>,
]

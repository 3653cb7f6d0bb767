import { declareActorCases } from '../support/actor-cases'
import { onBothBackEnds } from '../support/webgpu-suite'

onBothBackEnds(declareActorCases)

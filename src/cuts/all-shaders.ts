// For the ready-made chunks, which are constants and so cannot ask a world for its cuts.
import { GATE_SHADER } from './front/gate-shader'
import { ROOM_SHADER } from './room/room-shader'
import { SEEN_SHADER } from './seen/seen-shader'

/** By the cut's number. */
export const ALL_SHADERS = [GATE_SHADER, SEEN_SHADER, ROOM_SHADER]

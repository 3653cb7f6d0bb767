// The exported shader chunks use this list, because they are constants and cannot ask a world for its cuts.
import { GATE_SHADER } from './front/gate-shader'
import { ROOM_SHADER } from './room/room-shader'
import { SEEN_SHADER } from './seen/seen-shader'

/** Indexed by the cut's number. */
export const ALL_SHADERS = [GATE_SHADER, SEEN_SHADER, ROOM_SHADER]

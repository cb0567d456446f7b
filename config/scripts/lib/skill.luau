--!strict
-- What a difficulty changes: reaction time and aim, and nothing else.

export type Skill = {
	-- Cycles from one decision to the next.
	thinkCycles: number,
	-- Cycles from picking a new target to the first shot at it.
	reactionCycles: number,
	-- The most a shot strays, in radians.
	aimError: number,
}

local SKILLS: { [string]: Skill } = {
	easy = { thinkCycles = 28, reactionCycles = 40, aimError = 0.3 },
	normal = { thinkCycles = 20, reactionCycles = 22, aimError = 0.17 },
	hard = { thinkCycles = 12, reactionCycles = 8, aimError = 0.04 },
}

return SKILLS[me.difficulty]

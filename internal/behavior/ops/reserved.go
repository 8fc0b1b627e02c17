package ops

import (
	"slices"
	"strings"
)

// reservedNames are those of the first release's ops, which no user's op has ever had. Never add to them:
// a user's op replaces any later built-in of its name, so that a new op breaks no program.
const reservedNames = `
AddGameValue AddTag AddVelocity ApplyForce Approach Atan2 BoolOp BounceOnBounds Burst CanSee Chance ChangeScene Check Clamp
ClearVar Compare Condition Cooldown CountByTag Damage Delay Despawn DespawnAfter DespawnByTag Distance Do Dot DynamicSubtree
EmitEvent Face Fail FollowPath ForCount ForceFailure ForceSuccess GetAge GetCustomField GetDeltaTime GetEntityPosition
GetEntityVar GetEntityVelocity GetFacing GetGameValue GetHealth GetInputAxis GetMousePosition GetNearestByTag GetPosition
GetRotation GetScale GetSelf GetSpawner GetVec2X GetVec2Y GetVelocity GetVelocityX GetVelocityY HasTag Heal Hold If Invert
IsAction IsAgainstWall IsAlive IsAtLedge IsCrushed IsGamePaused IsInvulnerable IsOnGround IsSet Length Lerp Log LookAt Loop
MakeVec2 MathFloat MathUnary MathVec2 MoveTo MoveToward Normalize Not OnAction OnCollision OnDamaged OnDeath OnDespawn OnEvent
OnKey OnMouseClick OnSpawn OnTick OnTimer OnTrigger Once Parallel Patrol PlayAnimation PlayAnimationToEnd PlayMusic PlaySound
RandomFloat RandomPoint RandomSelector Raycast RemoveTag ResetGameValues RestartScene SameEntity SameString ScaleVec2 SelectFloat
SelectVec2 Selector SendEvent Sequence Service SetColliderEnabled SetColliderSize SetCustomField SetFlip SetGamePaused
SetGameValue SetGravityScale SetHealth SetHitboxEnabled SetInvulnerable SetPosition SetRotation SetScale SetSpriteAlpha
SetSpriteColor SetTagCooldown SetText SetVar SetVelocity SetVelocityX SetVelocityY ShakeCamera SpawnEntity State StateMachine
StopAnimation StopMusic Subtree Succeed TagCooldown TimeLimit TimeSinceGround TimeSincePressed Transition Translate Tween Wait
WaitUntil`

// mayReplace reports whether an op may take the name of one that is in a catalog.
func (op *Op) mayReplace(existing *Op) bool {
	return op.Is(Foreign) && !existing.Is(Foreign) && !slices.Contains(strings.Fields(reservedNames), op.Name)
}

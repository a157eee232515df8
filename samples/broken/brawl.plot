CreateActor:sailor,Sailor
CreateActor:sailor,Cook                   // duplicate-actor
SetPosition:sialor,1|0|2                  // unknown-actor
SetRotation:sailor,0|90,5                 // type-mismatch
Dealy:2                                   // unknown-command
Delay:1,5                                 // argument-count
Delay：1                                  // fullwidth-punctuation

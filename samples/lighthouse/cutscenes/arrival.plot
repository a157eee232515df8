// The boat stays on stage until boat_leaves.plot removes it.
Fade:1,2
Caption:"Gannet Rock, an hour before dark"
CreateActor:boat,RowingBoat
SetPosition:boat,0|0|12,4
Await

Sound:match
Delay:1
CreateActor:packet,Steamer
SetRotation:Lamp,0|359|0,36
SetPosition:packet,-60|0|200,8
Await
RemoveActor:packet

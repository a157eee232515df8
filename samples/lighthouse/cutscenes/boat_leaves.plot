SetRotation:boat,0|180|0,90
Await
SetPosition:boat,0|0|-40,3
Await
RemoveActor:boat

CreateActor:herring,Herring
SetPosition:herring,2|0|1,0.5
Await
Sound:gulp
RemoveActor:herring

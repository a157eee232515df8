Sound:seven_bolts
Delay:2.5
SetRotation:Door,0|80|0,40
Await

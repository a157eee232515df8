SetPosition:Sentry,3|1|0,1.5
Await

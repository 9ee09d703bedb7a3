"""Race pace from lap times: stints, neutralised laps and real pit stops."""

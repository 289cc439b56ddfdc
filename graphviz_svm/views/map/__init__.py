"""The Choose the map view: which line is widest depends on the feature map."""

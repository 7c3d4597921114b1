stockade_layer(math)

tandem_module(view USES frame render)

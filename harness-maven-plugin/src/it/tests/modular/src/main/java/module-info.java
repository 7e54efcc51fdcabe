module example {}

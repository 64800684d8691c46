amount=100

from deathsdoor.browser.start import start

start()
